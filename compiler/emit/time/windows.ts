import { at } from "../../../runtime/types/at.ts";
import type { OperatorSpec } from "../../../templates/operators/operator-function.ts";
import { dropBeatenRows, foldWindows, type SlicingSpec } from "../../../templates/time/local-windows.ts";
import { zoneNamed, type Timing } from "../../../templates/time/timing.ts";
import {
  aggregatePerWindow,
  aggregateWindows,
  LIVE_ROWS,
  type Grouping,
} from "../../../templates/time/window-aggregate.ts";
import { rankPerWindow } from "../../../templates/time/window-rank.ts";
import { assignSessions, assignWindows, type WindowingSpec } from "../../../templates/time/window-table.ts";
import type { RowTime } from "../../plan/logical/time.ts";
import type { GroupWindowAggregate, PerWindowAggregate, Slicing, WindowBounds } from "../../plan/physical/time.ts";
import type { EmitEnvironment, Emitters } from "../emitter.ts";
import { compileAggregation } from "../relational/aggregation.ts";

export const WINDOW_EMITTERS: Emitters<
  | "WindowAssigner"
  | "SessionAssigner"
  | "GroupWindowAggregate"
  | "PerWindowAggregate"
  | "LocalWindowAggregate"
  | "PeakFilter"
  | "WindowRank"
> = {
  WindowAssigner(rel, environment) {
    const spec = windowingSpec("window", rel, environment);
    return { operator: assignWindows(spec), output: spec.output };
  },
  SessionAssigner(rel, environment) {
    const spec = windowingSpec("window", rel, environment);
    return { operator: assignSessions(spec, rel.partitionKeys), output: spec.output };
  },
  GroupWindowAggregate(rel, environment) {
    const spec = windowingSpec("aggregate", rel, environment);
    return { operator: aggregateWindows({ ...spec, ...grouping(rel, environment) }), output: spec.output };
  },
  PerWindowAggregate(rel, environment) {
    const { bounds, spreadKeys } = rel;
    const spec = {
      ...environment.spec("aggregate"),
      timing: timingOf(bounds, environment),
      end: bounds.end,
      spreadKeys,
    };
    return { operator: aggregatePerWindow({ ...spec, ...grouping(rel, environment) }), output: spec.output };
  },
  LocalWindowAggregate(rel, environment) {
    const input = environment.input(0);
    const aggregation = compileAggregation(rel.calls, environment, {
      name: totalsName(environment),
      columns: rel.results.map(({ name }) => name),
      retracts: false,
    });
    // Things are still named after the input, so both phases share the declarations of their key and their group.
    const spec = environment.spec("fold", { ...environment.shape("folded row", rel.fields), name: input.row.name });
    return {
      operator: foldWindows({ ...slicingSpec(spec, rel, environment), spreadKeys: rel.spreadKeys, aggregation }),
      output: spec.output,
    };
  },
  PeakFilter(rel, environment) {
    const { peak, value, meets } = rel;
    const spec = slicingSpec(environment.spec("thin", environment.input(0).row), rel, environment);
    return { operator: dropBeatenRows({ ...spec, peak, value, meets }), output: spec.output };
  },
  WindowRank(rel, environment) {
    const { bounds } = rel;
    const input = environment.input(0);
    const spec = environment.spec("rank", rel.outputsRank ? undefined : input.row);
    // Sessions that end together may start apart, but any other window's end tells its start.
    const implied = bounds.window.kind === "SESSION" ? [bounds.end] : [bounds.start, bounds.end];
    const partitionKeys = rel.partitionKeys.filter((key) => !implied.includes(key));
    const timing = timingOf(bounds, environment);
    return {
      operator: rankPerWindow({ ...rel, ...spec, input, timing, end: bounds.end, partitionKeys }),
      output: spec.output,
    };
  },
};

export function timingOf(
  { clock, local }: Pick<WindowBounds, "clock" | "local">,
  { settings }: EmitEnvironment,
): Timing {
  return { clock, zone: local ? zoneNamed(settings.timeZone) : undefined };
}

function windowingSpec<Window>(
  verb: string,
  { window, time }: { readonly window: Window; readonly time: RowTime },
  environment: EmitEnvironment,
): WindowingSpec<Window> {
  const input = environment.input(0);
  const local = time === "processing" || at(input.row.fields, time).type.kind === "TIMESTAMP_LTZ";
  const timing = timingOf({ clock: time === "processing" ? time : "event", local }, environment);
  return { ...environment.spec(verb), input, window, time, timing };
}

function slicingSpec(
  spec: OperatorSpec,
  { slices, time, local, keys }: Slicing,
  environment: EmitEnvironment,
): SlicingSpec {
  const timing = timingOf({ clock: time === "processing" ? time : "event", local }, environment);
  return { ...spec, input: environment.input(0), window: slices, time, timing, keys };
}

function totalsName(environment: EmitEnvironment): string {
  return `${environment.input(0).row.name} window totals`;
}

function grouping(rel: GroupWindowAggregate | PerWindowAggregate, environment: EmitEnvironment): Grouping {
  const { groupKeys, calls, fields } = rel;
  const input = environment.input(0);
  const aggregation = compileAggregation(calls, environment, {
    name: totalsName(environment),
    columns: fields.slice(groupKeys.length).map(({ name }) => name),
    retracts: input.updating,
    merges: rel.kind === "GroupWindowAggregate" && rel.window.kind !== "TUMBLE",
    extra: input.updating ? [LIVE_ROWS] : [],
  });
  return { input, groupKeys, aggregation, merges: rel.merges === true };
}
