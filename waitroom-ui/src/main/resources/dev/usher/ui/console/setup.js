/** @import { Room, SaleEvent, VenueSummary, Visit } from "./types.js" */
import { button, element } from "../common/dom.js";
import { api, find, may, Refusal } from "./api.js";
import { Edited } from "./edits.js";
import { field } from "./fields.js";
import { Form } from "./form.js";
import { shortName } from "./ids.js";
import { TEXT } from "./kinds.js";
import { actions, ask, card, heading, linkButton } from "./parts.js";
import { codesStep } from "./setup-codes.js";
import { planStep } from "./setup-plan.js";
import { pricesStep } from "./setup-prices.js";
import { previewStep, publishStep } from "./setup-publish.js";
import { roomStep } from "./setup-room.js";
import { rulesStep } from "./setup-rules.js";
import { ticketsStep } from "./setup-tickets.js";

/**
 * One of a sale's three records. Whoever saves it tells the steps that depend on it.
 *
 * @template Body
 */
export class Part {
  /** @type {(() => void)[]} */
  #listeners = [];

  /**
   * @param {string} collection
   * @param {string} id
   * @param {{body: Body, etag: string} | undefined} found
   */
  constructor(collection, id, found) {
    this.id = id;
    this.body = found?.body;
    this.record = new Edited(`${collection}/${id}`, found?.body, found?.etag);
  }

  /**
   * @param {object} body creates the record, or else changes it
   * @param {Record<string, string>} [headers]
   * @param {Record<string, string>} [query]
   */
  async save(body, headers, query) {
    const reply = await this.record.send(
      this.record.etag && !(body instanceof Blob) ? "PATCH" : "PUT",
      body,
      headers,
      query,
    );
    if (reply.ok) {
      this.body = /** @type {Body} */ (reply.body);
      this.#listeners.forEach((listener) => listener());
    }
    return reply;
  }

  /** @param {() => void} listener is also called at once */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }
}

/** @param {Visit} visit */
export async function showNewSale({ root, query }) {
  requireAdmin();
  const isRoom = query.get("only") === "room";
  const name = field("name", isRoom ? "Name of the room" : "Name of the event", TEXT);
  const id = field("id", "Short name", TEXT, {
    help: isRoom ? "Letters, digits and hyphens." : "It is in the address: /events/short-name.",
  });
  name.control.addEventListener("input", () => {
    id.control.value = shortName(name.control.value);
  });
  const form = new Form([name, id], "Continue", async (values) => {
    const short = String(values.id);
    const kinds = isRoom ? ["rooms"] : ["rooms", "events"];
    if (!/^[A-Za-z0-9][\w-]{0,63}$/.test(short)) {
      form.refuse({
        code: "",
        field: "id",
        detail: "Use up to 64 letters, digits and hyphens, with no spaces or accents.",
      });
    } else if (
      (await Promise.all(kinds.map((kind) => api("GET", `${kind}/${short}`)))).some(
        (reply) => reply.ok,
      )
    ) {
      form.refuse({ code: "", field: "id", detail: "Another sale has this short name." });
    } else {
      location.hash = isRoom
        ? `#/rooms/${short}/settings`
        : `#/events/${short}/setup?${new URLSearchParams({ name: String(values.name) })}`;
    }
    return undefined;
  });
  root.replaceChildren(
    element(
      "div",
      { class: "card stack narrow" },
      heading(isRoom ? "Guard a site" : "Set up a sale"),
      form.element,
    ),
  );
  name.control.focus();
}

/** @param {Visit} visit */
export async function showSetup({ root, id, query, signal }) {
  requireAdmin();
  /** @type {Part<SaleEvent>} */
  const event = await partOf("events", id, signal);
  /** @type {[Part<VenueSummary>, Part<Room>]} */
  const [venue, room] = await Promise.all([
    partOf("venues", event.body?.venue ?? id, signal),
    partOf("rooms", event.body?.room ?? id, signal),
  ]);
  const name = event.body?.name ?? query.get("name") ?? id;
  root.classList.add("steps");
  root.replaceChildren(
    heading(`Set-up: ${name}`),
    planStep(venue),
    pricesStep(event, venue, name),
    ticketsStep(event, venue),
    roomStep(room, { paths: [`/events/${id}`], look: { title: name.slice(0, 120) } }, "closed"),
    codesStep(room),
    rulesStep(event, venue, room),
    previewStep(room),
    publishStep(event, room),
  );
}

/** @param {Visit} visit */
export async function showRoomSettings({ root, id, signal }) {
  requireAdmin();
  /** @type {Part<Room>} */
  const room = await partOf("rooms", id, signal);
  const live = linkButton(`#/rooms/${id}`, "Live view");
  const failure = element("p", { class: "error", role: "status" });
  const remove = async () => {
    const text = element(
      "p",
      {},
      "Everyone in its line loses their place, its codes are gone, and its paths are no longer guarded. This cannot be undone.",
    );
    if (await ask({ title: `Delete the room ${id}?`, verb: "Delete", lasting: true }, text)) {
      const reply = await room.record.send("DELETE");
      failure.textContent = reply.ok ? "" : reply.problem.detail;
      location.hash = reply.ok ? "#/" : location.hash;
    }
  };
  const danger = card(
    "Delete",
    actions(button({ class: "button small" }, remove, "Delete this room")),
    failure,
  );
  room.watch(() => (live.hidden = danger.hidden = !room.body));
  root.classList.add("steps");
  root.replaceChildren(
    heading(`Settings: ${id}`, actions(live)),
    roomStep(room, { paths: ["/"] }, "open"),
    codesStep(room),
    previewStep(room),
    danger,
  );
}

/**
 * @template Body
 * @param {string} collection
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Part<Body>>}
 */
async function partOf(collection, id, signal) {
  return new Part(collection, id, await find(`${collection}/${id}`, signal));
}

function requireAdmin() {
  if (!may("admin")) {
    throw new Refusal("Setting up needs the role admin.");
  }
}
