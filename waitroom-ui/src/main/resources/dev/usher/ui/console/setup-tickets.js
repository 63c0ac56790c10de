/** @import { Fee, Tax } from "../common/charges.js" */
/** @import { Kind } from "./kinds.js" */
/** @import { Part } from "./setup.js" */
/** @import { SaleEvent, VenueSummary } from "./types.js" */
import { element } from "../common/dom.js";
import { field, fieldset, group, list, shaped } from "./fields.js";
import { withIds } from "./ids.js";
import { oneOf, PERCENT, price, TEXT } from "./kinds.js";
import { pricePreview } from "./price-preview.js";
import { eventCard } from "./setup-card.js";
import { CURRENCY_DIGITS } from "./setup-prices.js";

const OPTIONAL = { optional: true };

/** @type {Kind} */
const INCLUDED = {
  ...oneOf([
    ["true", "Already in the prices"],
    ["false", "Added to the prices"],
  ]),
  read: (typed) => typed === "true",
};

/**
 * @param {Part<SaleEvent>} event
 * @param {Part<VenueSummary>} venue
 */
export function ticketsStep(event, venue) {
  const digits = () => CURRENCY_DIGITS[event.body?.currency ?? "EUR"];
  const amount = price(digits);
  const preview = element("div", { class: "stack" });
  const places = () => pricedPlaces(event.body, venue.body);
  const step = eventCard(
    event,
    { title: "Ticket types, fee and tax", verb: "Save types, fee and tax" },
    [typesField(places, amount), feeField(amount), taxField()],
    preview,
  );
  const showPreview = () => {
    if (event.body) {
      const typed = step.form.peek();
      preview.replaceChildren(...pricePreview({ ...event.body, ...typed }, places(), digits()));
    }
  };
  step.form.element.addEventListener("input", showPreview);
  event.watch(showPreview);
  venue.watch(() => {
    step.refresh();
    showPreview();
  });
  return step.element;
}

/**
 * What has a price: each category of seats, and each area.
 *
 * @param {SaleEvent | undefined} event
 * @param {VenueSummary | undefined} venue
 */
function pricedPlaces(event, venue) {
  const prices = event?.prices ?? {};
  return [
    ...(venue?.categories ?? []).map(({ name }) => ({
      key: name,
      name,
      price: prices[Object.hasOwn(prices, name) ? name : "*"],
    })),
    ...(event?.areas ?? []).map(({ id, name, price }) => ({ key: id, name, price })),
  ].filter(({ price }) => price !== undefined);
}

/**
 * @param {() => {key: string, name: string}[]} places
 * @param {Kind} amount
 */
function typesField(places, amount) {
  const words = {
    legend: "Ticket types",
    noun: "ticket type",
    help: "Such as adult and child. The first is offered by default. A type with no prices costs the event’s own.",
  };
  const types = list("ticketTypes", words, () => [
    field("name", "Type’s name", TEXT),
    shaped(
      "prices",
      group(
        "prices",
        ...places().map(({ key, name }) => field(key, `In ${name}`, amount, OPTIONAL)),
        field("*", "Everywhere else", amount, { ...OPTIONAL, help: "For those left empty." }),
      ),
      (/** @type {object} */ prices) =>
        Object.fromEntries(Object.entries(prices).filter(([, value]) => value !== null)),
    ),
  ]);
  return shaped("ticketTypes", types, (rows) => withIds(rows, "type"));
}

/** @param {Kind} amount */
function feeField(amount) {
  const fee = group(
    "fee",
    field("perTicket", "Fee a ticket", amount, OPTIONAL),
    field("percent", "Fee, % of the price", PERCENT, OPTIONAL),
  );
  return fieldset(
    { legend: "Booking fee", help: "Either or both. Buyers see it inside every price." },
    shaped("fee", fee, (/** @type {Partial<Fee>} */ { perTicket, percent }) =>
      perTicket || percent ? { perTicket: perTicket ?? 0, percent: percent ?? 0 } : null,
    ),
  );
}

function taxField() {
  const tax = group(
    "tax",
    field("percent", "Tax, %", PERCENT, OPTIONAL),
    field("name", "Tax’s name", TEXT, { ...OPTIONAL, help: "Such as VAT." }),
    field("included", "The tax is", INCLUDED),
  );
  return fieldset(
    { legend: "Tax", help: "Buyers see it inside every price, either way." },
    shaped("tax", tax, (/** @type {Partial<Tax>} */ { name, percent, included }) =>
      name || percent ? { name: name ?? "tax", percent, included } : null,
    ),
  );
}
