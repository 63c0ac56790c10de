import { element } from "../common/dom.js";
import { field, group } from "./fields.js";
import { Form } from "./form.js";
import { oneOf } from "./kinds.js";
import { hint } from "./parts.js";

/**
 * What Usher made of a manifest, whether it took it or refused it.
 *
 * @typedef {object} Understood
 * @property {string[]} [headings]
 * @property {Record<string, string>} [columns]
 * @property {string[]} [sheets]
 *
 * @typedef {Record<string, string>} Mapping
 */

/** These are always sent, since choosing one settles a header that offers two. */
const PLACES = {
  section: "Section",
  row: "Row",
  seat: "Seat",
  category: "Price category",
  x: "X",
  y: "Y",
};

/** These are sent only when changed, since Usher may have found several columns for one. */
const KINDS = {
  rank: "Rank (lowest is best)",
  wheelchair: "Wheelchair",
  companion: "Companion",
  restrictedView: "Restricted view",
  aisle: "Aisle",
  notes: "Notes",
};

/**
 * A form that says which heading holds what. Nothing when the file has no choice to offer.
 *
 * @param {Understood} understood
 * @param {Mapping} mapping as last sent
 * @param {(mapping: Mapping) => Promise<void>} read
 */
export function columnsForm({ headings = [], columns = {}, sheets = [] }, mapping, read) {
  /** @type {[string, string][]} */
  const none = [["", "None"]];
  const choose = (/** @type {[string, string]} */ [name, label]) =>
    field(name, label, oneOf([...none, ...new Set(headings)]), { optional: name !== "seat" });
  const fields = [
    ...(sheets.length > 1
      ? [field("sheet", "Sheet", oneOf([["", "Find it"], ...sheets]), { optional: true })]
      : []),
    ...(headings.length > 0 ? Object.entries({ ...PLACES, ...KINDS }).map(choose) : []),
  ];
  if (fields.length === 0) {
    return undefined;
  }
  const form = new Form([group(undefined, ...fields)], "Read the file again", async (values) => {
    const changes = form.changesIn(values);
    const sent = Object.entries(values)
      .filter(([name]) => name in PLACES || name in changes)
      .map(([name, heading]) => [name, heading ?? ""]);
    // Another sheet has other headings.
    const sheet = values.sheet ? { sheet: String(values.sheet) } : undefined;
    await read("sheet" in changes ? { ...sheet } : { ...mapping, ...Object.fromEntries(sent) });
    return undefined;
  });
  form.write({ ...columns, sheet: mapping.sheet });
  return element(
    "div",
    { class: "stack" },
    hint("Say which of the file's headings holds what."),
    form.element,
  );
}
