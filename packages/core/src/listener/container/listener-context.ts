import type { PipelineContext } from '../handling/pipeline';
import type { ReplyContext } from '../handling/replier';
import type { LimiterContext } from '../scheduling/rate-limiter';
import type { CopyContext } from '../settling/copier';
import type { ReportingContext } from '../settling/reporter';

/** What all the listeners of an application share. */
export interface ListenerContext extends PipelineContext, ReplyContext, CopyContext, ReportingContext, LimiterContext {}
