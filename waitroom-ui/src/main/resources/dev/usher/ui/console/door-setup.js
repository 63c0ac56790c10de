/** @import { Reply } from "../common/http.js" */
/** @import { Token } from "./tokens.js" */
import { element } from "../common/dom.js";
import { api, find } from "./api.js";
import { field, group } from "./fields.js";
import { Form } from "./form.js";
import { TEXT } from "./kinds.js";
import { card, hint } from "./parts.js";

/**
 * Issues a token that can only scan, and shows the code that hands it to a phone.
 *
 * @param {AbortSignal} signal
 * @param {(token: Token) => void} onIssued
 */
export async function doorSetupCard(signal, onIssued) {
  /** @type {{body: {site: string | null}} | undefined} */
  const door = await find("door", signal);
  if (!door) {
    return "";
  }
  const handover = element("div", { class: "stack door-setup", role: "status" });
  const fields = group(
    undefined,
    field("name", "Door’s name", TEXT, { help: "Such as North gate." }),
    field("site", "Address of the site", TEXT, {
      help: "As buyers reach it. A phone’s camera needs https.",
    }),
  );
  const form = new Form([fields], "Add the door", async (values) => {
    /** @type {Reply<Token & {setupUrl: string, setupQr: string}>} */
    const reply = await api("POST", "tokens", { ...values, role: "door" });
    if (reply.ok) {
      const { name, setupUrl, setupQr } = reply.body;
      onIssued(reply.body);
      form.write({ site: values.site });
      handover.replaceChildren(
        element("strong", {}, `Scan this with the phone for ${name}. It is shown only once.`),
        element("img", { src: setupQr, alt: `Set-up code for ${name}` }),
        element("a", { href: setupUrl, target: "_blank", rel: "noreferrer" }, setupUrl),
      );
      handover.scrollIntoView({ block: "nearest" });
    }
    return reply;
  });
  form.write({ site: door.body.site });
  return card(
    "New door",
    hint("A door’s token can only scan tickets. Give each phone its own, to revoke if it is lost."),
    form.element,
    handover,
  );
}
