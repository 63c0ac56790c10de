/** @import { Reply } from "../common/http.js" */
/** @import { Caller, Visit } from "./types.js" */
import { button, element } from "../common/dom.js";
import { all, api } from "./api.js";
import { doorSetupCard } from "./door-setup.js";
import { field, group } from "./fields.js";
import { Form } from "./form.js";
import { dateAndTime } from "./format.js";
import { oneOf, TEXT } from "./kinds.js";
import { ask, card, empty, heading, hint, table } from "./parts.js";

/** @typedef {Caller & {id: string, createdAt: string}} Token */

/** @param {Visit} visit */
export async function showTokens({ root, signal }) {
  /** @type {Token[]} */
  let tokens = (await all("tokens", signal)) ?? [];
  const listed = element("div");
  const list = card("In force", listed);

  function draw() {
    const rows = tokens
      .toSorted((a, b) => a.name.localeCompare(b.name))
      .map((token) => [
        element("div", {}, token.name, hint(`Issued ${dateAndTime(token.createdAt)}`)),
        token.role,
        button(
          { class: "button small", "aria-label": `Revoke ${token.name}` },
          () => revoke(token),
          "Revoke",
        ),
      ]);
    listed.replaceChildren(
      rows.length > 0
        ? table("Tokens", ["Name", "Role", "Action"], rows)
        : empty(
            "Only the admin token works",
            "Give each person a token, and the record of changes will have their name.",
          ),
    );
  }

  /** @param {Token} token */
  async function revoke(token) {
    const text = element(
      "p",
      {},
      "It stops working on every gateway, and whoever signed in with it is signed out. This cannot be undone.",
    );
    if (await ask({ title: `Revoke ${token.name}?`, verb: "Revoke", lasting: true }, text)) {
      const reply = await api("DELETE", `tokens/${token.id}`);
      if (reply.ok || reply.status === 404) {
        tokens = tokens.filter((other) => other !== token);
        draw();
        list.querySelector("h2")?.focus();
      } else {
        form.refuse(reply.problem);
      }
    }
  }

  const fields = group(
    undefined,
    field("name", "Name", TEXT),
    field("role", "Role", oneOf(["viewer", "operator", "admin"])),
  );
  const roles = hint(
    "A viewer sees everything. An operator also changes limits, state and messages, and cancels orders. An admin also sets sales up, and issues tokens.",
  );
  const form = new Form(
    [fields],
    "Issue a token",
    async (values) => {
      /** @type {Reply<Token & {token: string}>} */
      const reply = await api("POST", "tokens", values);
      if (reply.ok) {
        tokens.push(reply.body);
        draw();
        form.write({});
        form.notice.show({
          tone: "info",
          title: `Copy it now: it is shown only once`,
          text: reply.body.token,
        });
      }
      return reply;
    },
    roles,
  );
  const door = await doorSetupCard(signal, (token) => {
    tokens.push(token);
    draw();
  });
  draw();
  root.replaceChildren(heading("Access"), card("New token", form.element), door, list);
}
