/** @import { Layout } from "../map/venue.js" */
/** @import { Part } from "./setup.js" */
/** @import { Room, SaleEvent, VenueSummary } from "./types.js" */
import { sectionName } from "../map/venue.js";
import { api } from "./api.js";
import { field, fieldset, group, list, shaped } from "./fields.js";
import { COUNT, LONG_TEXT, oneOf, TEXT, TIME } from "./kinds.js";
import { eventCard } from "./setup-card.js";
import { someOf } from "./some-of.js";

const OPTIONAL = { optional: true };

/**
 * Who may buy what, when, and on which terms.
 *
 * @param {Part<SaleEvent>} event
 * @param {Part<VenueSummary>} venue
 * @param {Part<Room>} room
 */
export function rulesStep(event, venue, room) {
  /** @type {{id: string, name: string}[]} */
  let sections = [];
  const lanes = () => [
    ...new Set([
      ...(room.body?.lanes.map(({ id }) => id) ?? []),
      ...(event.body?.windows.map(({ lane }) => lane).filter((lane) => lane !== "*") ?? []),
    ]),
  ];
  const step = eventCard(event, { title: "Windows, limits and terms", verb: "Save the rules" }, [
    windowsField(lanes, () => [...(event.body?.areas ?? []), ...sections]),
    sharedLimitField(),
    termsField(),
  ]);
  room.watch(step.refresh);
  venue.watch(async () => {
    const layout = venue.body && (await api("GET", `venues/${venue.id}/layout`));
    if (layout?.ok) {
      sections = /** @type {Layout} */ (layout.body).sections.map(({ id, name }) => ({
        id,
        name: sectionName(name),
        alias: name,
      }));
      step.refresh();
    } else if (layout) {
      const text = layout.problem.detail;
      step.form.notice.show({ tone: "bad", title: "The sections cannot be listed", text });
    }
  });
  return step.element;
}

/**
 * @param {() => string[]} lanes
 * @param {() => {id: string, name: string}[]} places
 */
function windowsField(lanes, places) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const words = {
    legend: "Sales windows",
    noun: "sales window",
    help: `With none, everyone who is let in can buy. With any, people buy only during a window for their lane or for everyone. Times are by your clock, ${here}.`,
  };
  return list("windows", words, () => [
    field("lane", "For", oneOf([["*", "Everyone"], ...lanes()])),
    field("maxPerVisitor", "Limit in this window", COUNT, {
      ...OPTIONAL,
      help: "Empty for the event’s own.",
    }),
    field("opensAt", "Window opens", TIME, OPTIONAL),
    field("closesAt", "Window closes", TIME, OPTIONAL),
    someOf("sections", { legend: "On sale", all: "Every section and area" }, places()),
  ]);
}

function sharedLimitField() {
  const limit = group(
    "sharedLimit",
    field("group", "Group of events", TEXT, {
      ...OPTIONAL,
      help: "A short name, such as winter-tour.",
    }),
    field("max", "Tickets across the group", COUNT, OPTIONAL),
  );
  const help = "For a tour or a festival: give each of its events the same group.";
  return fieldset({ legend: "Shared limit", help }, shaped("sharedLimit", limit, unlessEmpty));
}

function termsField() {
  const terms = group(
    "terms",
    field("text", "Text of the terms", LONG_TEXT, OPTIONAL),
    field("url", "Link to the terms", TEXT, { ...OPTIONAL, help: "Starting with https://." }),
  );
  const help = "Either or both. Buyers accept them before they pay.";
  return fieldset({ legend: "Terms", help }, shaped("terms", terms, unlessEmpty));
}

/** @param {object} record */
function unlessEmpty(record) {
  return Object.values(record).some((value) => value !== null) ? record : null;
}
