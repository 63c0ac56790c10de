import { element } from "../common/dom.js";

/**
 * How a kind of value is typed. `read` throws a sentence that says what it wants.
 *
 * @typedef {object} Kind
 * @property {() => HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @property {(typed: string) => unknown} read
 * @property {(value: never) => string} [write]
 */

/** Whole, with or without one kind of thousands separator. */
const WHOLE = /^(\d+|[1-9]\d{0,2}([,.'’\s])\d{3}(\2\d{3})*)$/;

/** @type {Kind} */
export const TEXT = { control: () => element("input"), read: (typed) => typed };

/** @type {Kind} */
export const LONG_TEXT = { ...TEXT, control: () => element("textarea", { rows: "2" }) };

/** @type {Kind} */
export const COUNT = {
  control: () => element("input", { inputmode: "numeric" }),
  read: (typed) => {
    if (!WHOLE.test(typed)) {
      throw new RangeError("Type a whole number, such as 500.");
    }
    return Number(typed.replace(/\D/g, ""));
  },
};

/** @type {Kind} */
export const PERCENT = {
  control: () => element("input", { inputmode: "decimal" }),
  read: (typed) => {
    const [, digits] = /^(\d{1,3}(?:[.,]\d{1,4})?)\s*%?$/.exec(typed) ?? [];
    if (!digits) {
      throw new RangeError("Type a percentage, such as 7.5.");
    }
    return Number(digits.replace(",", "."));
  },
};

/** @type {Kind} */
export const DATE = { ...TEXT, control: () => element("input", { type: "date" }) };

/** @type {Kind} In the browser's time zone. */
export const TIME = {
  control: () => element("input", { type: "datetime-local" }),
  read: (typed) => new Date(typed).toISOString(),
  write: (/** @type {string} */ time) => {
    const date = new Date(time);
    const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
    return local.toISOString().slice(0, date.getSeconds() === 0 ? 16 : 19);
  },
};

/** @type {Kind} */
export const FUTURE_TIME = {
  ...TIME,
  read: (typed) => {
    if (new Date(typed).getTime() <= Date.now()) {
      throw new RangeError("This time has passed. Choose a later one, or remove it.");
    }
    return TIME.read(typed);
  },
};

/** @type {Kind} */
export const PATHS = {
  ...TEXT,
  read: (typed) => typed.split(/[\s,]+/).filter(Boolean),
  write: (/** @type {string[]} */ paths) => paths.join(", "),
};

/**
 * @param {(string | [value: string, label: string])[]} choices
 * @returns {Kind}
 */
export function oneOf(choices) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  return {
    ...TEXT,
    control: () =>
      element("select", {}, ...pairs.map(([value, label]) => element("option", { value }, label))),
  };
}

/**
 * An amount as people write it, "45.50" or "45,50", to and from minor units. With a thousands
 * separator it could mean two things, so that is refused.
 *
 * @param {() => number} digits of the currency now chosen
 * @returns {Kind}
 */
export function price(digits) {
  return {
    control: () => element("input", { inputmode: "decimal" }),
    read: (typed) => {
      const [, whole, decimals = ""] = /^(\d{1,12})(?:[.,](\d+))?$/.exec(typed) ?? [];
      if (!whole || decimals.length > digits()) {
        throw new RangeError(
          `Type a price such as ${(45).toFixed(digits())}, with no sign or thousands separator.`,
        );
      }
      return Number(whole + decimals.padEnd(digits(), "0"));
    },
    write: (/** @type {number} */ minorUnits) => (minorUnits / 10 ** digits()).toFixed(digits()),
  };
}
