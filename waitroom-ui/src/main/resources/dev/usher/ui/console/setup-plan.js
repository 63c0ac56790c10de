/** @import { Layout } from "../map/venue.js" */
/** @import { Mapping, Understood } from "./setup-columns.js" */
/** @import { Part } from "./setup.js" */
/** @import { VenueSummary } from "./types.js" */
import { element, swatch } from "../common/dom.js";
import { counted } from "../common/words.js";
import { SeatMap } from "../map/seat-map.js";
import { placeOf, Venue } from "../map/venue.js";
import { api } from "./api.js";
import { field, mark } from "./fields.js";
import { TEXT } from "./kinds.js";
import { ask, card, hint } from "./parts.js";
import { columnsForm } from "./setup-columns.js";

const TYPES = {
  json: "application/json",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

/** @param {Part<VenueSummary>} venue */
export function planStep(venue) {
  const input = element("input", { type: "file", accept: ".json,.xlsx,.csv,.tsv,.txt" });
  const file = field(
    "file",
    "Plan or manifest",
    { ...TEXT, control: () => input },
    { help: "A pretix seating plan (JSON), or a CSV or Excel file with a line for each seat." },
  );
  const status = element("p", { role: "status" });
  const columnsTitle = element("summary", {}, "Columns");
  const columns = element("details", { hidden: "" });
  const drawing = element("div", { class: "stack" });

  /**
   * @param {File} chosen
   * @param {Mapping} mapping
   * @param {string[]} [sheets] from an earlier refusal
   */
  async function put(chosen, mapping, sheets) {
    status.textContent = `Reading ${chosen.name}…`;
    const ending = chosen.name.toLowerCase().split(".").at(-1) ?? "";
    const type = Reflect.get(TYPES, ending) ?? "text/csv";
    const reply = await venue.save(chosen, { "Content-Type": type }, mapping);
    mark(input, reply.ok ? "" : `${chosen.name}: ${reply.problem.detail}`);
    status.textContent = summary(venue.body);
    const understood = {
      sheets,
      .../** @type {Understood} */ (reply.ok ? reply.body : reply.problem),
    };
    const form = columnsForm(understood, mapping, async (other) => {
      await put(chosen, other, understood.sheets);
      (columns.open ? input : columnsTitle).focus();
    });
    columns.replaceChildren(columnsTitle, form ?? "");
    Object.assign(columns, { hidden: !form, open: !reply.ok });
  }

  input.addEventListener("change", async () => {
    const [chosen] = input.files ?? [];
    const text = element(
      "p",
      {},
      "Every event in this venue gets the new seats, and the old plan is not kept. A plan that lacks a held or sold seat is refused.",
    );
    if (
      chosen &&
      (!venue.body ||
        (await ask({ title: "Replace the plan?", verb: "Replace", lasting: true }, text)))
    ) {
      await put(chosen, {});
    }
    // So that the same file can be chosen again, once it has been put right.
    input.value = "";
  });

  venue.watch(async () => {
    status.textContent = summary(venue.body);
    const layout = venue.body && (await api("GET", `venues/${venue.id}/layout`));
    if (layout) {
      drawing.replaceChildren(
        ...(layout.ok
          ? drawn(new Venue(/** @type {Layout} */ (layout.body)))
          : [hint(layout.problem.detail)]),
      );
    }
  });
  return card("Seating plan", file.element, columns, status, drawing);
}

/** @param {(VenueSummary & {marked?: Record<string, number>}) | undefined} venue */
function summary(venue) {
  if (!venue) {
    return "";
  }
  const { wheelchair = 0, companion = 0, restrictedView = 0 } = venue.marked ?? {};
  const marked = [
    wheelchair && counted(wheelchair, "wheelchair space"),
    companion && counted(companion, "companion seat"),
    restrictedView && counted(restrictedView, "restricted view"),
  ].filter(Boolean);
  const among =
    marked.length > 0 ? `, with ${new Intl.ListFormat("en-GB").format(marked.map(String))}` : "";
  const laidOut = venue.schematic ? " The file has no coordinates, so Usher laid them out." : "";
  return `${counted(venue.seats, "seat")} in ${counted(venue.sections, "section")}${among}.${laidOut}`;
}

/** @param {Venue} venue */
function drawn(venue) {
  const canvas = element("div", { class: "map" });
  new SeatMap(canvas, venue, {
    looks: {
      seat: (seat) => seat.category.color,
      section: ({ seats }) => ({
        color: seats[0].category.color,
        strength: 0.6,
        caption: counted(seats.length, "seat"),
      }),
    },
    describe: (target) =>
      "row" in target
        ? [placeOf(target), target.category.name]
        : [target.name, counted(target.seats.length, "seat")],
  });
  const legend = venue.categories.map(({ name, color }) =>
    element("span", {}, swatch(color), name),
  );
  return [element("p", { class: "legend" }, ...legend), canvas];
}
