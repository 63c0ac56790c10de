/** @import { Visit } from "./types.js" */
import { element } from "../common/dom.js";
import { signIn } from "./api.js";
import { field } from "./fields.js";
import { Form } from "./form.js";
import { TEXT } from "./kinds.js";
import { heading } from "./parts.js";

/** @param {Visit} visit */
export async function showSignIn({ root }) {
  const token = field("token", "Token", TEXT, {
    help: "One that an admin issued to you, or the admin token from Usher’s data folder.",
  });
  Object.assign(token.control, { type: "password", autocomplete: "current-password" });
  const form = new Form([token], "Sign in", async (values) => {
    const typed = String(values.token);
    const reply = /^[ -~]+$/.test(typed) ? await signIn(typed) : undefined;
    if (reply?.ok) {
      dispatchEvent(new Event("hashchange"));
    } else {
      const detail = reply?.problem.detail ?? "This has a character that no token has.";
      form.refuse({ code: "", detail, field: "token" });
    }
    return undefined;
  });
  root.replaceChildren(
    element("div", { class: "card stack narrow" }, heading("Sign in"), form.element),
  );
  token.control.focus();
}
