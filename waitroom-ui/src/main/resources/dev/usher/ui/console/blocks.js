/** @import { Reply } from "../common/http.js" */
/** @import { SeatPicker } from "./seat-picker.js" */
import { button, element } from "../common/dom.js";
import { Notice } from "../common/notice.js";
import { counted } from "../common/words.js";
import { api } from "./api.js";
import { field } from "./fields.js";
import { Form } from "./form.js";
import { TEXT } from "./kinds.js";
import { actions, card, hint } from "./parts.js";

/** The most seats that one request names, and that one page lists. */
const BATCH_SEATS = 1000;

/**
 * @typedef {{seatId: string, label: string, reason: string | null}} Block
 * @typedef {{blocked?: number, released?: number, taken?: string[]}} Change
 */

/** Takes seats off sale and puts them back, and lists those that are off. */
export class Blocks {
  #groups = element("div", { class: "stack" });
  #status = element("div", { role: "status" });
  #pagesShown = 1;
  #listings = 0;
  #path;
  #picker;
  #form;

  /**
   * @param {string} eventId
   * @param {SeatPicker} picker
   */
  constructor(eventId, picker) {
    const reason = field("reason", "Reason", TEXT, {
      optional: true,
      help: "Optional. Buyers do not see it.",
    });
    this.#path = `events/${eventId}/blocks`;
    this.#picker = picker;
    this.#form = new Form([reason], "Block", (values) => this.#changeSelected("", values));
    this.#form.actions.append(
      button({ class: "button" }, () => void this.#changeSelected("/release", {}), "Release"),
    );
    const help = hint();
    picker.watch(() => {
      const { length } = picker.seats;
      help.textContent = `${length > 0 ? `${counted(length, "seat")} selected.` : "Select seats first."} A blocked seat is off sale until it is released or given away.`;
    });
    this.form = card("Block or release", help, this.#form.element);
    this.element = card("Blocked seats", this.#status, this.#groups);
  }

  /** Shows the blocks as they now are, by reason. */
  async list() {
    const own = ++this.#listings;
    /** @type {Map<string, Block[]>} */
    const byReason = new Map();
    /** @type {string | null} */
    let after = "";
    for (let page = 0; page < this.#pagesShown && after !== null; page++) {
      /** @type {Reply<{blocks: Block[], next: string | null}>} */
      const reply = await api(
        "GET",
        `${this.#path}?limit=${BATCH_SEATS}${after && `&after=${encodeURIComponent(after)}`}`,
      );
      if (!reply.ok) {
        const again = button({ class: "button small" }, () => void this.list(), "Try again");
        this.#groups.replaceChildren(hint(reply.problem.detail), actions(again));
        return;
      }
      for (const block of reply.body.blocks) {
        const reason = block.reason || "No reason given";
        byReason
          .set(reason, byReason.get(reason) ?? [])
          .get(reason)
          ?.push(block);
      }
      after = reply.body.next;
    }
    if (own === this.#listings) {
      this.#show(byReason, after !== null);
    }
  }

  /**
   * @param {Map<string, Block[]>} byReason
   * @param {boolean} hasMore
   */
  #show(byReason, hasMore) {
    const more = () => {
      this.#pagesShown++;
      void this.list();
    };
    const open = [...this.#groups.querySelectorAll("details")].filter(({ open }) => open);
    const hadFocus = this.#groups.contains(document.activeElement);
    this.#groups.replaceChildren(
      ...[...byReason].map(([reason, blocks]) =>
        this.#group(
          reason,
          blocks,
          open.some(({ dataset }) => dataset.reason === reason),
        ),
      ),
      byReason.size === 0 ? hint("No seat is blocked.") : "",
      hasMore ? actions(button({ class: "button small" }, more, "List more")) : "",
    );
    if (hadFocus) {
      this.element.querySelector("h2")?.focus({ preventScroll: true });
    }
  }

  /**
   * @param {string} reason
   * @param {Block[]} blocks
   * @param {boolean} open
   */
  #group(reason, blocks, open) {
    /**
     * @param {Block[]} some
     * @param {string} text
     * @param {string} what
     */
    const release = (some, text, what) => {
      const ids = some.map(({ seatId }) => seatId);
      const run = () => void this.#change("/release", ids, {}, new Notice(this.#status));
      return button({ class: "button small", "aria-label": `${text}: ${what}` }, run, text);
    };
    const lines = blocks.map((block) =>
      element("li", {}, block.label, release([block], "Release", block.label)),
    );
    const details = element(
      "details",
      { "data-reason": reason },
      element("summary", {}, element("strong", {}, reason), ` · ${counted(blocks.length, "seat")}`),
      element("ul", {}, ...lines),
    );
    details.open = open;
    return element("div", { class: "blocks" }, details, release(blocks, "Release all", reason));
  }

  /**
   * @param {"" | "/release"} route
   * @param {object} fields
   */
  async #changeSelected(route, fields) {
    const { seats } = this.#picker;
    const { notice } = this.#form;
    const ids = seats.map(({ id }) => id);
    if (seats.length === 0) {
      notice.show({ tone: "warn", title: "No seats are selected" });
    } else if (await this.#change(route, ids, fields, notice)) {
      this.#picker.deselect(seats);
    }
    return undefined;
  }

  /**
   * Says what came of it. Doing it twice does no harm, so after a failure all can be sent again.
   *
   * @param {"" | "/release"} route
   * @param {string[]} ids
   * @param {object} fields
   * @param {Notice} notice
   */
  async #change(route, ids, fields, notice) {
    let changed = 0;
    let taken = 0;
    let failure = "";
    for (let at = 0; at < ids.length && !failure; at += BATCH_SEATS) {
      const seats = ids.slice(at, at + BATCH_SEATS);
      /** @type {Reply<Change>} */
      const reply = await api("POST", this.#path + route, { ...fields, seats });
      if (reply.ok) {
        changed += reply.body.blocked ?? reply.body.released ?? 0;
        taken += reply.body.taken?.length ?? 0;
      } else {
        failure = reply.problem.detail;
      }
    }
    const done = `${counted(changed, "seat")} ${route ? "released" : "blocked"}`;
    const left = taken > 0 ? `Left alone, as held or sold: ${counted(taken, "seat")}.` : "";
    notice.show(
      failure
        ? {
            tone: "bad",
            title: changed > 0 ? `Only ${done}` : "That did not go through",
            text: failure,
          }
        : { tone: taken > 0 ? "warn" : "info", title: done, text: left },
    );
    await this.list();
    return !failure;
  }
}
