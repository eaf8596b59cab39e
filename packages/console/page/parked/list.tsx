import { useEffect, useRef, useState } from 'preact/hooks';
import type { Data, Reading } from '../api.js';
import { count, number, visible } from '../format.js';
import { Confirmation, type Question, type Report, ReportNotice } from '../parts/action.js';
import { Meter } from '../parts/meter.js';
import { Notes, Notice } from '../parts/notice.js';
import { Search } from '../parts/search.js';
import { View } from '../parts/view.js';
import { go, linkTo, type Params } from '../route.js';
import { Group, nameOf, type Selection } from './group.js';
import { askToDelete, askToDownload, askToReplay, pickAll } from './questions.js';

const GROUPS_AT_ONCE = 50;
/** The overview's count may have been taken this long before it arrived. */
const COUNT_AGE = 2000;
/** After a replay, it reads again by itself as messages are parked. Only so often, since a read counts as a delivery. */
const RECOUNTS = { times: 3, upTo: 5000 };

/** What the overview says of the queue. */
export interface ParkedNow {
  readonly count: number;
  readonly isBeingRead: boolean;
  readonly at: number;
}

interface Props {
  readonly params: Params;
  readonly reading: Reading<Data<'parked'>>;
  readonly canWrite: boolean;
  readonly parkedNow: ParkedNow | undefined;
  readonly selection: Selection;
  readonly report: Report | undefined;
  readonly onReport: (report: Report) => void;
}

export const matchesIn = ({ groups }: Data<'parked'>) => groups.reduce((sum, group) => sum + group.count, 0);

/** One queue's parked messages, by their error. */
export function List({ params, reading, canWrite, parkedNow, selection, report, onReport }: Props) {
  const { queue = '', search } = params;
  const [question, setQuestion] = useState<Question>();
  const [shown, setShown] = useState(GROUPS_AT_ONCE);
  const onEnd = (done?: Report) => {
    setQuestion(undefined);
    if (done) onReport(done);
  };
  const isCurrent = !reading.isLoading && !reading.error;
  const { data: last, at = 0 } = reading;
  const later = isCurrent && last && parkedNow && parkedNow.at > at + COUNT_AGE ? parkedNow.count - last.total : 0;
  const replayId = report?.hasActed ? report.replayId : undefined;
  const again = isCurrent && replayId && later <= 0 ? (last?.replays[replayId] ?? 0) : undefined;
  const recounts = useRef(0);
  useEffect(() => void (recounts.current = 0), [replayId]);
  useEffect(() => {
    const isWanted = replayId && later > 0 && !question && parkedNow!.count <= RECOUNTS.upTo;
    if (isWanted && recounts.current++ < RECOUNTS.times) reading.reload();
  }, [later > 0]);
  const tools = (
    <>
      <div class="tools">
        <Search
          label="Search errors, ids, headers and bodies"
          value={search}
          onSearch={(text) => go('parked', { queue, search: text })}
        />
      </div>
      <ReportNotice report={again && report?.tone === 'good' ? { ...report, tone: 'warn' } : report}>
        {again !== undefined && ` Parked again so far: ${number(again)}.`}
      </ReportNotice>
      {!last && reading.isLoading && parkedNow?.isBeingRead && (
        <Notice tone="plain">Waiting for another read or action on this queue to end.</Notice>
      )}
      {question && <Confirmation question={question} onEnd={onEnd} />}
    </>
  );
  const back = { href: linkTo('parked'), text: 'All queues' };
  return (
    <View title={`Parked from ${visible(queue)}`} back={back} reading={reading} tools={tools}>
      {(data) => {
        const { groups, total, read, checksum, ofOtherQueues, notes } = data;
        const matched = matchesIn(data);
        const ask = canWrite && isCurrent ? setQuestion : undefined;
        const all = () =>
          pickAll(
            queue,
            groups.flatMap(({ messages }) => messages),
            { search, count: matched, checksum },
          );
        return (
          <>
            {read < total && reading.isLoading && (
              <div class="tools">
                <Meter verb="Read" value={read} max={total} />
                <button onClick={reading.stop}>Stop</button>
              </div>
            )}
            {read < total && !reading.isLoading && (
              <Notice tone="warn">
                Only the oldest {number(read)} of {count(total, 'message')} were read. The counts, the search and the
                buttons cover only those.
              </Notice>
            )}
            {later > 0 && (
              <Notice tone="warn">Parked since this was read: {number(later)}. Read again to see them.</Notice>
            )}
            {matched > 0 ? (
              <h2>
                {count(matched, search ? 'matching message' : 'message')}, {count(groups.length, 'kind')} of error
              </h2>
            ) : (
              !reading.isLoading &&
              later <= 0 && <p class="empty">{search && total > 0 ? 'No message matches.' : 'Nothing is parked.'}</p>
            )}
            {isCurrent && matched > 0 && (
              <div class="tools">
                {ask && groups.length > 1 && (
                  <>
                    <button onClick={() => ask(askToReplay(all()))}>Replay every kind ({number(matched)})</button>
                    <button onClick={() => ask(askToDelete(all()))}>Delete every kind ({number(matched)})</button>
                  </>
                )}
                <button onClick={() => setQuestion(askToDownload(queue, search ?? '', matched))}>
                  Download {number(matched)}
                </button>
              </div>
            )}
            {groups
              .filter((group, index) => index < shown || nameOf(group) === params.group)
              .map((group) => (
                <Group
                  key={nameOf(group)}
                  group={group}
                  params={params}
                  selection={selection}
                  isOpen={params.group === nameOf(group) || groups.length === 1}
                  ask={ask}
                />
              ))}
            {groups.length > shown && <button onClick={() => setShown(shown + GROUPS_AT_ONCE)}>Show more kinds</button>}
            <Notes
              notes={[
                ...(ofOtherQueues > 0
                  ? [`Not shown: ${count(ofOtherQueues, 'message')} that failed in other queues.`]
                  : []),
                ...notes,
              ]}
            />
          </>
        );
      }}
    </View>
  );
}
