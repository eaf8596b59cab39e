// What an operator does with a broker, for the command and the console to offer. It is imported as #operations, which users cannot.
// An operation returns data, and prints nothing.
export { type Concern, concernsOf, type Sight } from './attention.js';
export { Broker } from './broker.js';
export { asyncApiOf } from './contracts/asyncapi.js';
export { contractChanges } from './contracts/contract-changes.js';
export { readAsyncApiFile, usesIn } from './contracts/read-asyncapi.js';
export { applyPlan } from './deploy/apply.js';
export { planDeploy } from './deploy/plan.js';
export type { Plan, Step, Target } from './deploy/steps.js';
export { masked } from './masked.js';
export { type Action, actOnParked } from './parked/act.js';
export { bodyTextOf } from './parked/body-text.js';
export { browseParked, showParked } from './parked/browse.js';
export { checkParked } from './parked/check.js';
export { DeadLetters, parkedIn, type Selection, type SweepOptions, type SweepResult } from './parked/dead-letters.js';
export { exportParked } from './parked/export.js';
export { listParked } from './parked/list.js';
export { replayParked, UnknownLimitsError } from './parked/replay.js';
export { count } from './plural.js';
export { namesIn, readConfigFile, type SetUp, setUpOf, summarize } from './set-up.js';
export { queueStatus } from './status.js';
export { homeOf } from './streams/readers.js';
export { StreamProbe } from './streams/stream-probe.js';
export { Comparison, type Findings } from './topology/comparison.js';
export { definitionsOf, undefinedIn } from './topology/definitions.js';
export { topologyGraph } from './topology/graph.js';
export { mermaidOf } from './topology/mermaid.js';
export { UsageError } from './usage-error.js';
