/** @import { Problem, Reply } from "../common/http.js" */
/** @import { Message } from "../common/notice.js" */
/** @import { Hotel, Stay } from "./types.js" */
import { dateRange } from "../common/dates.js";
import { element } from "../common/dom.js";
import { counted } from "../common/words.js";
import { api, may } from "./api.js";
import { field } from "./fields.js";
import { oneOf } from "./kinds.js";
import { ask, failure, hint, table } from "./parts.js";

/**
 * @typedef {object} Offer of a check-in that found no single room
 * @property {{stay: string, checkIn: string, checkOut: string, from: string, to: string}[]} [moves]
 * @property {string[]} [assignedRooms]
 */

export const STATES = {
  requested: "requested",
  expected: "expected",
  checkedIn: "checked in",
  checkedOut: "checked out",
};

/**
 * @param {Stay} stay
 * @param {object} [choice] of room, and of moves
 * @returns {Promise<Message | undefined>} nothing if the operator went back
 */
export async function checkIn(stay, choice = {}) {
  /** @type {Reply<{assignedRooms: string[]}>} */
  const reply = await api("POST", `orders/${stay.orderId}/check-in`, {
    stays: [stay.id],
    ...choice,
  });
  if (reply.ok) {
    return { tone: "info", title: `${stay.reference} has room ${reply.body.assignedRooms[0]}` };
  }
  const { moves = [], assignedRooms = [] } = /** @type {Problem & Offer} */ (reply.problem);
  if (moves.length === 0) {
    return failure(reply.problem);
  }
  const isAgreed = await ask(
    { title: "No one room is free for the whole stay", verb: "Move and check in" },
    element("p", {}, `With ${counted(moves.length, "move")}, room ${assignedRooms[0]} is.`),
    table(
      "Moves",
      ["Stay", "From", "To"],
      moves.map((it) => [`${it.stay}, ${dateRange(it.checkIn, it.checkOut)}`, it.from, it.to]),
    ),
  );
  return isAgreed ? checkIn(stay, { moves, assignedRooms }) : undefined;
}

/**
 * @param {Stay} stay
 * @returns {Promise<Message>}
 */
export async function checkOut(stay) {
  const reply = await api("POST", `orders/${stay.orderId}/check-out`, { stays: [stay.id] });
  return reply.ok
    ? { tone: "info", title: `Room ${stay.room} is checked out` }
    : failure(reply.problem);
}

/**
 * Shows a stay, with the one thing that can be done to it next.
 *
 * @param {Hotel} hotel
 * @param {Stay} stay
 * @returns {Promise<Message | undefined>}
 */
export async function openStay(hotel, stay) {
  const orderLink = `#/orders?reference=${stay.reference}`;
  if (!may("operator") || stay.state === "requested" || stay.state === "checkedOut") {
    location.assign(orderLink);
    return undefined;
  }
  const type = hotel.roomTypes.find(({ id }) => id === stay.roomType);
  const isIn = stay.state === "checkedIn";
  /** @type {[string, string]} */
  const asItComes = ["", stay.room ? `Keep ${stay.room}` : "Let Usher pick"];
  const room = field("room", "Room", oneOf([asItComes, ...(type?.rooms ?? [])]), {
    optional: true,
  });
  const verb = () => (!isIn ? "Check in" : room.control.value ? "Change room" : "Check out");
  room.control.addEventListener("change", () => {
    room.element.closest("dialog")?.querySelector(".primary")?.replaceChildren(verb());
  });
  const isAgreed = await ask(
    { title: stay.email || stay.reference, verb: verb() },
    hint(
      `${type?.name ?? stay.roomType} · ${dateRange(stay.checkIn, stay.checkOut)} · ${STATES[stay.state]} · `,
      element("a", { href: orderLink }, `Order ${stay.reference}`),
    ),
    room.element,
  );
  if (!isAgreed) {
    return undefined;
  } else if (room.control.value) {
    return checkIn(stay, { assignedRooms: [room.control.value] });
  }
  return isIn ? checkOut(stay) : checkIn(stay);
}
