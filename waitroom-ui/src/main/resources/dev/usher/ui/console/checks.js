/** @import { Room, SaleEvent } from "./types.js" */
import { api } from "./api.js";
import { number } from "./format.js";

/** Choosing seats and paying seldom takes less. */
const VISIT_MINUTES = 3;

/** @typedef {{title: string, text: string}} Warning */

/**
 * @typedef {object} Payments
 * @property {"stripe" | "sandbox" | "none"} provider
 * @property {boolean} testMode
 * @property {Record<string, number | undefined>} minimums
 */

/** @returns {Promise<Payments | undefined>} */
export async function paymentSetup() {
  const reply = await api("GET", "payments");
  return reply.ok ? /** @type {Payments} */ (reply.body) : undefined;
}

/**
 * What should be put right before an event goes on sale.
 *
 * @param {SaleEvent} event
 * @param {Room[]} rooms
 * @param {Payments | undefined} payments
 * @returns {Warning[]}
 */
export function warningsFor(event, rooms, payments) {
  const warnings = guardWarnings("event", event, rooms);
  return payments ? [...warnings, ...paymentWarnings(event, payments)] : warnings;
}

/**
 * @param {"event" | "hotel" | "calendar"} noun
 * @param {{id: string, room: string}} sale
 * @param {Room[]} rooms
 * @returns {Warning[]}
 */
export function guardWarnings(noun, sale, rooms) {
  const path = `/${noun}s/${sale.id}`;
  const room = guardOf(path, rooms);
  const warnings = room ? roomWarnings(room) : [];
  if (!room) {
    warnings.push({
      title: `No room guards this ${noun}`,
      text: `Nobody can get a pass to buy. Give the room “${sale.room}” the path ${path}.`,
    });
  } else if (room.id !== sale.room) {
    warnings.push({
      title: `The wrong room guards this ${noun}`,
      text: `It takes the passes of “${sale.room}”, but its visitors wait in “${room.id}”.`,
    });
  }
  return warnings;
}

/**
 * @param {SaleEvent} event
 * @param {Payments} payments
 * @returns {Warning[]}
 */
function paymentWarnings(event, { provider, testMode, minimums }) {
  const prices = [
    ...[event, ...(event.ticketTypes ?? [])].flatMap((each) => Object.values(each.prices ?? {})),
    ...(event.areas ?? []).map((area) => area.price),
  ].filter((price) => price > 0);
  const least = (minimums[event.currency] ?? 0) - (event.fee?.perTicket ?? 0);
  if (testMode) {
    const title = provider === "stripe" ? "Stripe is in test mode" : "Payments are on sandbox";
    return [{ title, text: "Buyers get tickets, and no money is taken." }];
  }
  if (provider === "none" && prices.length > 0) {
    const text = "Usher was started without --payments, so only free orders succeed.";
    return [{ title: "Payments are off", text }];
  }
  const text = "One such ticket alone may cost less than Stripe can charge to a card.";
  return prices.some((price) => price < least) ? [{ title: "A price is very low", text }] : [];
}

/**
 * @param {Room} room
 * @returns {Warning[]}
 */
function roomWarnings({ totalActiveUsers, newUsersPerMinute }) {
  const needed = newUsersPerMinute * VISIT_MINUTES;
  const text =
    `With visits of ${VISIT_MINUTES} minutes, a cap of ${number(totalActiveUsers)} lets in about ` +
    `${number(Math.ceil(totalActiveUsers / VISIT_MINUTES))} a minute, not ${number(newUsersPerMinute)}. ` +
    `That rate needs a cap of ${number(needed)}.`;
  return totalActiveUsers < needed ? [{ title: "The cap is too low for the rate", text }] : [];
}

/**
 * The longest path wins, as at the gateway.
 *
 * @param {string} path
 * @param {Room[]} rooms
 * @returns {Room | undefined}
 */
function guardOf(path, rooms) {
  return rooms
    .flatMap((room) =>
      room.paths.map((own) => ({ room, prefix: `${own}/`.replace(/\/+/g, "/").toLowerCase() })),
    )
    .filter(({ prefix }) => `${path}/`.toLowerCase().startsWith(prefix))
    .sort((a, b) => b.prefix.length - a.prefix.length)[0]?.room;
}
