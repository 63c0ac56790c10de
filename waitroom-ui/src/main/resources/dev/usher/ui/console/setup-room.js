/** @import { Part } from "./setup.js" */
/** @import { Room } from "./types.js" */
import { element } from "../common/dom.js";
import { field, group, list } from "./fields.js";
import { Form } from "./form.js";
import { COUNT, FUTURE_TIME, LONG_TEXT, oneOf, PATHS, TEXT, TIME } from "./kinds.js";
import { ask, card } from "./parts.js";

const OPTIONAL = { optional: true };

/**
 * @param {Part<Room>} room
 * @param {object} suggested for a room that does not exist yet
 * @param {Room["state"]} firstState
 */
export function roomStep(room, suggested, firstState) {
  /** @type {Form} */
  const form = new Form(roomFields(), "Save the room", async (values) => {
    const lanes = /** @type {Room["lanes"]} */ (values.lanes);
    const dropped = room.body?.lanes.filter((old) => !lanes.some(({ id }) => id === old.id)) ?? [];
    const warning = element(
      "p",
      {},
      `Everyone waiting in ${dropped.map(({ id }) => id).join(" or ")} loses their place.`,
    );
    if (
      dropped.length > 0 &&
      !(await ask({ title: "Remove a lane?", verb: "Remove", lasting: true }, warning))
    ) {
      return undefined;
    }
    const reply = await room.save(
      room.body ? form.changesIn(values) : { ...values, state: firstState },
    );
    if (reply.ok) {
      form.write(room.body ?? {});
      form.saySaved("Saved");
    }
    return reply;
  });
  form.write(room.body ?? { newUsersPerMinute: 200, totalActiveUsers: 1000, ...suggested });
  return card("Waiting room", form.element);
}

function roomFields() {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return [
    group(
      undefined,
      field("newUsersPerMinute", "New per minute", COUNT, { help: "How fast people are let in." }),
      field("totalActiveUsers", "Active cap", COUNT, { help: "The most who are inside at once." }),
      field("opensAt", "Opens", TIME, {
        optional: true,
        help: `Optional. Those who come earlier are drawn by lot. By your clock, ${here}.`,
      }),
      field("paths", "Paths that it guards", PATHS, { help: "Each with everything under it." }),
    ),
    group(
      "look",
      field("title", "Title of the waiting page", TEXT, OPTIONAL),
      field("text", "Text under it", LONG_TEXT, OPTIONAL),
    ),
    list(
      "lanes",
      {
        legend: "Lanes",
        noun: "lane",
        help: "For a presale or accessible seating. Everyone else shares what the lanes leave.",
      },
      () => [
        field("id", "Lane’s name", TEXT),
        field("share", "Share of admissions, %", COUNT),
        field("entry", "Entered by", oneOf(["code", "invitation"])),
        field("opensAt", "Lane opens", TIME, OPTIONAL),
      ],
    ),
    list(
      "schedule",
      {
        legend: "Schedule",
        noun: "change",
        help: "Changes that Usher makes by itself. What you leave empty stays as it is.",
      },
      () => [
        field("at", "When", FUTURE_TIME),
        field("newUsersPerMinute", "New rate", COUNT, OPTIONAL),
        field("totalActiveUsers", "New cap", COUNT, OPTIONAL),
        field(
          "state",
          "New state",
          oneOf([["", "as it is"], "open", "paused", "closed"]),
          OPTIONAL,
        ),
        field("message", "New message", TEXT, OPTIONAL),
      ],
    ),
  ];
}
