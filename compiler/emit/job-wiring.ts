import { at } from "../../runtime/types/at.ts";
import { block, code, commas, literal, local, runtime, variableHint, type Code } from "../../templates/code/index.ts";
import { broadcast, gathered, partitioned } from "../../templates/exchanges/shipping.ts";
import { collectResults } from "../../templates/operators/collect.ts";
import { statisticsSink } from "../../templates/operators/statistics.ts";
import { valuesFunction } from "../../templates/operators/values.ts";
import { JOB } from "../../templates/pipeline.ts";
import { consumerType, rowShape, type Edge } from "../../templates/rows/row-shape.ts";
import { awaiting } from "../../templates/steps/awaiting.ts";
import { enforceConstraints } from "../../templates/steps/enforce-constraints.ts";
import { remembering } from "../../templates/steps/remember.ts";
import type { Settings } from "../catalog/settings.ts";
import type { ConnectorEnvironment } from "../connectors/connector.ts";
import { openSink, openSource } from "../connectors/registry.ts";
import { tableName } from "../graph/build-graph.ts";
import { ignoresEventTime } from "../graph/event-time.ts";
import type { ExecEdge, ExecGraph, ExecNode } from "../graph/exec-node.ts";
import { placeOnThreads, type Placement } from "../graph/placement.ts";
import { remembersResults } from "../graph/state.ts";
import { watermarkGrain } from "../graph/watermark-grain.ts";
import { isUpdating } from "../plan/changelog-mode.ts";
import type { Calc, Collect, Sink, TableScan, Union, Values } from "../plan/logical/common.ts";
import type { RelNode } from "../plan/rel-node.ts";
import { awaitedBy, refuseMisplacedAsync } from "./common/async-calls.ts";
import { eventTimeCheck, stepOf, type StatelessRel } from "./common/steps.ts";
import { expressionsFor, type Expressions } from "./expressions.ts";
import { flowOf, settle, settleAs, withStep, type Flow } from "./flow.ts";
import { emitOperator, type OperatorRel } from "./operators.ts";

/** The statements of a job's wiring function, in the order in which rows flow. `output` names a query's result. */
export function wireJob(graph: ExecGraph, settings: Settings, output: string): Code[] {
  for (const { rel } of graph.nodes) refuseMisplacedAsync(rel);
  const wiring = new JobWiring(graph, settings);
  return graph.sinks.flatMap((sink) => wiring.wireSink(sink, output));
}

/** A flow, with the statements that must come before it is used. */
interface Wired {
  readonly statements: readonly Code[];
  readonly flow: Flow;
}

class JobWiring {
  readonly #graph: ExecGraph;
  readonly #settings: Settings;
  readonly #placement: Placement;
  readonly #ignoresEventTime: boolean;
  readonly #watermarkGrain: number | undefined;
  readonly #expressions: Expressions;
  readonly #connectors: ConnectorEnvironment;
  /** The variable of each stream that has several consumers, and its statements, which `wireSink` writes once. */
  readonly #shared = new Map<ExecNode, Wired>();
  readonly #written = new Set<Code>();

  constructor(graph: ExecGraph, settings: Settings) {
    this.#graph = graph;
    this.#settings = settings;
    this.#expressions = expressionsFor(settings);
    this.#placement = placeOnThreads(graph, (rel) => isDivisible(rel, settings));
    this.#ignoresEventTime = ignoresEventTime(graph, settings.stateTtlMillis);
    this.#watermarkGrain = watermarkGrain(graph);
    const hasWatermarks = !this.#ignoresEventTime && graph.nodes.some(({ rel }) => rel.kind === "WatermarkAssigner");
    this.#connectors = { settings, condition: this.#expressions.condition, inOrder: hasWatermarks };
  }

  wireSink(node: ExecNode, output: string): Code[] {
    const { statements, flow } = this.#input(at(node.inputs, 0));
    const fresh = [...new Set(statements)].filter((statement) => !this.#written.has(statement));
    for (const statement of fresh) this.#written.add(statement);
    if (node.rel.kind === "Sink") return [...fresh, this.#insert(node.rel, flow)];
    if (node.rel.kind === "Collect") return [...fresh, this.#collect(node.rel, flow, output)];
    throw new Error(`a job cannot end in ${node.rel.kind}`);
  }

  #input(edge: ExecEdge): Wired {
    const wired = this.#wire(edge.from);
    const distribution = this.#placement.shipping.get(edge);
    if (distribution === undefined) return wired;
    const flow = settle(wired.flow);
    const {
      stream,
      edge: { row },
    } = flow;
    const shipped =
      distribution.kind === "hash"
        ? partitioned(stream, row, distribution.keys)
        : (distribution.kind === "broadcast" ? broadcast : gathered)(stream, row);
    return { ...wired, flow: { ...flow, stream: shipped } };
  }

  #wire(node: ExecNode): Wired {
    if (this.#graph.fanOut.get(node) === 1) return this.#wireNode(node);
    const shared = this.#shared.get(node) ?? named(this.#wireNode(node));
    this.#shared.set(node, shared);
    return shared;
  }

  #wireNode(node: ExecNode): Wired {
    const { rel } = node;
    switch (rel.kind) {
      case "TableScan":
        return { statements: [], flow: this.#scan(rel, node) };
      case "Values":
        return { statements: [], flow: this.#values(rel, node) };
      case "Union":
        return this.#union(rel, node);
      case "Calc":
        return remembersResults(rel) || awaitedBy(rel) ? this.#unfusedCalc(rel, node) : this.#step(rel, node);
      case "Expand":
      case "Unnest":
      case "WatermarkAssigner":
        return this.#step(rel, node);
      case "Sink":
      case "Collect":
        throw new Error(`${rel.kind} has no output`);
      default:
        return this.#operator(rel, node);
    }
  }

  #scan(rel: TableScan, node: ExecNode): Flow {
    const { subject } = node;
    const output = ownEdge(rel, subject);
    const table = openSource(rel.partitionsOf ?? rel.table, this.#settings);
    const source = (rel.partitionsOf && table.partitions?.(output)) ?? table.read(rel, output, this.#connectors);
    const name = tableName(rel.table.path);
    const names = name === subject ? [] : [literal(name)];
    const read = this.#placement.spread.has(node) ? code`readInShares` : code`read`;
    return flowOf(code`${JOB}.${read}(${commas([literal(subject), source, ...names])})`, output, subject);
  }

  #values(rel: Values, { subject, id }: ExecNode): Flow {
    const output = ownEdge(rel, subject);
    const rows = rel.rows.map((row) => row.map((rex) => this.#expressions.value(rex)([])));
    const source = valuesFunction({ name: `list ${subject}`, comment: "The rows of a VALUES clause.", output }, rows);
    return flowOf(code`${JOB}.read(${literal(subject)}, ${source}, ${literal(`VALUES ${id}`)})`, output, subject);
  }

  #step(rel: StatelessRel, { inputs, subject }: ExecNode): Wired {
    const { statements, flow } = this.#input(at(inputs, 0));
    const isIdle = rel.kind === "WatermarkAssigner" && this.#ignoresEventTime;
    const step = isIdle ? eventTimeCheck(rel) : stepOf(rel, this.#expressions, this.#watermarkGrain);
    return { statements, flow: withStep(flow, step, subject) };
  }

  /** A Calc that remembers its results, or waits for them, is an operator of its own. */
  #unfusedCalc(rel: Calc, { inputs, subject, id }: ExecNode): Wired {
    const { statements, flow } = this.#input(at(inputs, 0));
    const { stream, edge } = settle(flow);
    const step = stepOf(rel, this.#expressions);
    const output = ownEdge(rel, `${subject} row`);
    const spec = { name: `${step.verb} ${subject}`, comment: step.comment, output };
    const functions = awaitedBy(rel);
    const operator = functions
      ? awaiting({ ...spec, ...this.#settings.asyncCalls, functions }, edge, step)
      : remembering(spec, edge, step);
    return { statements, flow: flowOf(code`${stream}.pipe(${operator}, ${literal(id)})`, output, subject) };
  }

  #union(rel: Union, { inputs, subject }: ExecNode): Wired {
    const wired = inputs.map((edge) => this.#input(edge));
    const name = subject === at(inputs, 0).from.subject ? `${subject} union` : subject;
    const output = { row: rowShape(name, rel.fields), updating: wired.some(({ flow }) => flow.edge.updating) };
    const branches = wired.map(({ statements, flow }) => {
      const { stream, edge } = settleAs(flow, output.row);
      const conformed =
        output.updating && !edge.updating ? code`${stream}.pipe(${runtime("asChanges")}<${edge.row.type}>)` : stream;
      return named({ statements, flow: flowOf(conformed, edge, flow.origin) });
    });
    const stream = code`${JOB}.union<${consumerType(output)}>([${commas(branches.map(({ flow }) => flow.stream))}])`;
    return { statements: statementsOf(branches), flow: flowOf(stream, output, subject) };
  }

  #operator(rel: OperatorRel, node: ExecNode): Wired {
    const wired = node.inputs.map((edge) => this.#input(edge));
    const inputs = wired.map((input) => (wired.length === 1 ? { ...input, flow: settle(input.flow) } : named(input)));
    const { operator, output, firstInput } = emitOperator(
      rel,
      node,
      inputs.map(({ flow }) => flow.edge),
      this.#settings,
    );
    const [left, right] = [at(inputs, 0).flow.stream, inputs[1]?.flow.stream];
    const stream = right
      ? code`${left}.combine(${right}, ${operator}, ${literal(node.id)})`
      : code`${left}.pipe(${operator}, ${literal(node.id)})`;
    return {
      statements: statementsOf(firstInput === 1 ? inputs.toReversed() : inputs),
      flow: flowOf(stream, output, node.subject),
    };
  }

  #insert(rel: Sink, flow: Flow): Code {
    const columns = rel.table.columns.filter(({ metadata }) => !metadata?.virtual);
    const check = enforceConstraints(columns, rel.input.fields, this.#settings);
    const { stream, edge } = settle(check ? withStep(flow, check) : flow, rel.table.path[2]);
    const sink = rel.statistics
      ? statisticsSink({ ...rel.statistics, table: rel.table.path }, edge)
      : openSink(rel.table, this.#settings).write(rel, edge, this.#connectors);
    return block`${stream}.into(${sink}, ${literal(tableName(rel.table.path))});`;
  }

  #collect({ fields, prose }: Collect, flow: Flow, output: string): Code {
    const { stream, edge } = settle(flow, "result");
    return block`${stream}.into(${collectResults({ columns: fields, timeZone: this.#settings.timeZone, output, prose }, edge)});`;
  }
}

function isDivisible(rel: TableScan | Sink, settings: Settings): boolean {
  if (rel.kind === "Sink") return !rel.statistics && openSink(rel.table, settings).divisible === true;
  return !rel.partitionsOf && openSource(rel.table, settings).divisible === true;
}

function ownEdge({ fields, changes }: RelNode, name: string): Edge {
  return { row: rowShape(name, fields), updating: changes !== undefined && isUpdating(changes) };
}

/** Puts a stream in a variable, unless it is in one. */
function named({ statements, flow }: Wired): Wired {
  const { stream, edge, subject } = settle(flow);
  if (stream.kind === "Local") return { statements, flow };
  const variable = local(variableHint(subject));
  return { statements: [...statements, block`const ${variable} = ${stream};`], flow: flowOf(variable, edge, subject) };
}

function statementsOf(inputs: readonly Wired[]): Code[] {
  return [...new Set(inputs.flatMap(({ statements }) => statements))];
}
