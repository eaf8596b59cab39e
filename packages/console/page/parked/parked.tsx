import { useEffect, useState } from 'preact/hooks';
import { type Data, useRead } from '../api.js';
import { count, number, visible } from '../format.js';
import { Confirmation, type Question, type Report, ReportNotice } from '../parts/action.js';
import { Notes, Notice } from '../parts/notice.js';
import { Search } from '../parts/search.js';
import { View } from '../parts/view.js';
import { go, linkTo, type Params } from '../route.js';
import { Group, type Selection } from './group.js';
import { MessageView } from './message.js';
import { askToReplay } from './questions.js';

const FIRST_SCAN = 3000;
const GROUPS_AT_ONCE = 50;

interface Props {
  readonly params: Params;
  readonly about: Data<'about'>;
}

/** One queue's parked messages, or one of them. What a write did is kept across the two. */
export function ParkedView({ params, about }: Props) {
  const [report, setReport] = useState<Report>();
  useEffect(() => (params.message ? setReport(undefined) : undefined), [params.message]);
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set());
  const toggle = (key: string) =>
    setKeys(new Set(keys.has(key) ? [...keys].filter((each) => each !== key) : [...keys, key]));
  const onReport = (done: Report) => {
    setReport(done);
    if (done.hasActed) setKeys(new Set());
  };
  const queue = params.queue!;
  const scan = Math.min(Number(params.scan) || FIRST_SCAN, about.maxScan);
  const list = { ...params, message: undefined };
  if (!params.message)
    return (
      <List
        params={params}
        about={about}
        scan={scan}
        selection={{ keys, toggle }}
        report={report}
        onReport={onReport}
      />
    );
  const onActed = (done: Report) => {
    setReport(done);
    go('parked', list);
  };
  const back = { href: linkTo('parked', list), text: `Parked from ${visible(queue)}` };
  return (
    <MessageView
      key={params.message}
      picked={{ queue, scan, refs: [params.message] }}
      back={back}
      canWrite={about.allowsWrites}
      onActed={onActed}
    />
  );
}

function List({
  params,
  about,
  scan,
  selection,
  report,
  onReport,
}: Props & { scan: number; selection: Selection; report?: Report; onReport: (report: Report) => void }) {
  const { queue = '', search = '' } = params;
  const reading = useRead('parked', { queue, search, scan: String(scan) });
  const [question, setQuestion] = useState<Question>();
  const [shown, setShown] = useState(GROUPS_AT_ONCE);
  const onEnd = (done?: Report) => {
    setQuestion(undefined);
    if (!done) return;
    onReport(done);
    reading.reload();
  };
  const tools = (
    <>
      <div class="tools">
        <Search
          label="Search errors, ids, headers and bodies"
          value={search}
          onSearch={(text) => go('parked', { queue, scan: params.scan, search: text })}
        />
      </div>
      <ReportNotice report={report} />
      {question && <Confirmation question={question} onEnd={onEnd} />}
    </>
  );
  const back = { href: linkTo('parked'), text: 'All queues' };
  return (
    <View title={`Parked from ${visible(queue)}`} back={back} reading={reading} tools={tools}>
      {(data) => {
        const { groups, total, read, isCutByBytes, ofOtherQueues, notes } = data;
        const matched = groups.reduce((sum, { messages }) => sum + messages.length, 0);
        const ask = about.allowsWrites && !reading.isLoading && !reading.error ? setQuestion : undefined;
        const replayAll = () =>
          askToReplay({ queue, scan, refs: groups.flatMap(({ messages }) => messages.map(({ ref }) => ref)) });
        const canReadMore = read < total && read >= scan && scan < about.maxScan;
        return (
          <>
            {read < total && (
              <Notice tone="warn">
                Only the oldest {number(read)} of {count(total, 'message')} were read
                {isCutByBytes && ', since they are large'}. The counts, the search and the buttons cover only those
                messages.{' '}
                {canReadMore ? (
                  <a href={linkTo('parked', { ...params, scan: String(about.maxScan) })}>
                    Read up to {number(about.maxScan)}
                  </a>
                ) : (
                  'Replay or delete some to see the next ones, or use leveret dlq.'
                )}
              </Notice>
            )}
            {matched === 0 ? (
              <p class="empty">{search && total > 0 ? 'No message matches.' : 'Nothing is parked.'}</p>
            ) : (
              <h2>
                {count(matched, search ? 'matching message' : 'message')}, {count(groups.length, 'kind')} of error
              </h2>
            )}
            {ask && groups.length > 1 && (
              <div class="tools">
                <button onClick={() => ask(replayAll())}>Replay every kind ({number(matched)})</button>
              </div>
            )}
            {groups
              .filter(({ pattern }, index) => index < shown || pattern === params.group)
              .map((group) => (
                <Group
                  key={`${reading.at} ${group.pattern}`}
                  group={group}
                  params={params}
                  scan={scan}
                  selection={selection}
                  isOpen={params.group === group.pattern || groups.length === 1}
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
