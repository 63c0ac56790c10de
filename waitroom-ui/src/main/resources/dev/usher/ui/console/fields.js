/** @import { Kind } from "./kinds.js" */
import { button, element } from "../common/dom.js";

/**
 * @typedef {object} Field
 * @property {HTMLElement} element
 * @property {(prefix: string) => Record<string, unknown>} read names its controls as the API
 *   names its fields, and marks those that are wrong
 * @property {(record: Record<string, unknown>) => void} write
 */

let made = 0;

/**
 * @param {string} name as the API has it
 * @param {string} label
 * @param {Kind} kind
 * @param {{help?: string, optional?: boolean}} [options]
 * @returns {Field & {control: ReturnType<Kind["control"]>}}
 */
export function field(name, label, kind, { help = "", optional = false } = {}) {
  const id = `field-${++made}`;
  const control = kind.control();
  Object.assign(control, { id, name, autocomplete: "off", required: !optional });
  control.setAttribute("aria-describedby", `${id}-error ${id}-help`);
  return {
    control,
    element: element(
      "div",
      { class: "field" },
      element("label", { for: id }, label),
      control instanceof HTMLSelectElement ? element("div", { class: "select" }, control) : control,
      element("p", { class: "error", id: `${id}-error` }),
      element("p", { class: "hint", id: `${id}-help` }, help),
    ),
    read: (prefix) => {
      const typed = control.value.trim();
      control.name = prefix + name;
      try {
        if (control.validity.badInput || (typed === "" && !optional)) {
          throw new RangeError(
            control.validity.badInput ? "This is not complete." : "Fill this in.",
          );
        }
        return { [name]: typed === "" ? null : kind.read(typed) };
      } catch (wrong) {
        mark(control, /** @type {Error} */ (wrong).message);
        return {};
      }
    },
    write: (record) => {
      const value = /** @type {never} */ (Object.hasOwn(record, name) ? record[name] : null);
      if (value != null || !(control instanceof HTMLSelectElement)) {
        control.value = value == null ? "" : (kind.write ?? String)(value);
      }
    },
  };
}

/**
 * Fields side by side. With a name they are one object, which keeps what no field shows.
 *
 * @param {string | undefined} name
 * @param {Field[]} fields
 * @returns {Field}
 */
export function group(name, ...fields) {
  let rest = {};
  return {
    element: element("div", { class: "fields" }, ...fields.map((each) => each.element)),
    read: (prefix) => {
      const read = Object.assign(
        {},
        ...fields.map((each) => each.read(name ? `${prefix}${name}.` : prefix)),
      );
      return name ? { [name]: { ...rest, ...read } } : read;
    },
    write: (record) => {
      rest = name ? (record[name] ?? {}) : record;
      fields.forEach((each) => each.write(rest));
    },
  };
}

/**
 * A field under a legend.
 *
 * @param {{legend: string, help: string}} words
 * @param {Field} inner
 * @returns {Field}
 */
export function fieldset({ legend, help }, inner) {
  const head = [element("legend", {}, legend), element("p", { class: "hint" }, help)];
  return { ...inner, element: element("fieldset", { class: "stack" }, ...head, inner.element) };
}

/**
 * A field whose value is put into the shape that the API takes.
 *
 * @param {string} name
 * @param {Field} inner
 * @param {(value: never) => unknown} shape
 * @returns {Field}
 */
export function shaped(name, inner, shape) {
  const read = (/** @type {string} */ prefix) => /** @type {never} */ (inner.read(prefix)[name]);
  return { ...inner, read: (prefix) => ({ [name]: shape(read(prefix)) }) };
}

/**
 * A field that is made anew whenever it is written, since what it asks for can change.
 *
 * @param {() => Field} make
 * @returns {Field}
 */
export function renewable(make) {
  let inner = make();
  const holder = element("div", {}, inner.element);
  return {
    element: holder,
    read: (prefix) => inner.read(prefix),
    write: (record) => {
      inner = make();
      inner.write(record);
      holder.replaceChildren(inner.element);
    },
  };
}

/**
 * A list that the operator adds to and takes from.
 *
 * @param {string} name
 * @param {{legend: string, help: string, noun: string}} words
 * @param {() => Field[]} newRow
 * @returns {Field}
 */
export function list(name, { legend, help, noun }, newRow) {
  /** @type {Set<{fields: Field, item: Record<string, unknown>}>} */
  const rows = new Set();
  const holder = element("div", { class: "stack" });
  const edited = () => holder.dispatchEvent(new Event("input", { bubbles: true }));
  const more = button(
    { class: "button small" },
    () => {
      /** @type {HTMLElement | null} */ (add({}).querySelector("input, select"))?.focus();
      edited();
    },
    `Add a ${noun}`,
  );

  /** @param {Record<string, unknown>} item */
  function add(item) {
    const row = { fields: group(undefined, ...newRow()), item };
    const remove = () => {
      rows.delete(row);
      box.remove();
      more.focus();
      edited();
    };
    const box = element(
      "div",
      { class: "row" },
      row.fields.element,
      button({ class: "button small" }, remove, `Remove this ${noun}`),
    );
    row.fields.write(item);
    rows.add(row);
    holder.append(box);
    return box;
  }

  return {
    element: element(
      "fieldset",
      { name, class: "stack" },
      element("legend", {}, legend),
      element("p", { class: "hint" }, help),
      holder,
      element("p", { class: "error" }),
      element("div", {}, more),
    ),
    read: (prefix) => ({
      [name]: [...rows].map(({ fields, item }, index) => ({
        ...item,
        ...fields.read(`${prefix}${name}[${index}].`),
      })),
    }),
    write: (record) => {
      rows.clear();
      holder.replaceChildren();
      /** @type {Record<string, unknown>[]} */ (record[name] ?? []).forEach(add);
    },
  };
}

/**
 * Puts a complaint beside a control or a list, or with none takes it away.
 *
 * @param {Element} control
 * @param {string} complaint
 */
export function mark(control, complaint) {
  control.closest(".field, fieldset")?.querySelector(":scope > .error")?.replaceChildren(complaint);
  if (!(control instanceof HTMLFieldSetElement)) {
    control.ariaInvalid = complaint ? "true" : null;
  }
}
