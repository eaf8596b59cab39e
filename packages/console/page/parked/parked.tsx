import { useEffect, useState } from 'preact/hooks';
import { useRead } from '../api.js';
import { visible } from '../format.js';
import type { Report } from '../parts/action.js';
import { go, linkTo, type Params } from '../route.js';
import { List, type ParkedNow } from './list.js';
import { MessageView } from './message.js';

interface Props {
  readonly params: Params;
  readonly canWrite: boolean;
  readonly parkedNow: ParkedNow | undefined;
}

/** One queue's parked messages, or one of them. The list, the selection and what a write did are kept across the two. */
export function ParkedView({ params, canWrite, parkedNow }: Props) {
  const { queue = '', search = '', message } = params;
  const reading = useRead('parked', { queue, search }, { isPaused: !!message });
  const [report, setReport] = useState<Report>();
  useEffect(() => (message ? setReport(undefined) : undefined), [message]);
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set());
  const toggle = (key: string) =>
    setKeys(new Set(keys.has(key) ? [...keys].filter((each) => each !== key) : [...keys, key]));
  const onReport = (done: Report) => {
    setReport(done);
    if (done.hasActed) setKeys(new Set());
    if (done.hasActed || done.tone === 'bad') reading.reload();
  };
  if (!message)
    return <List {...{ params, reading, canWrite, parkedNow, report, onReport }} selection={{ keys, toggle }} />;
  const list = { ...params, message: undefined };
  const onActed = (done: Report) => {
    onReport(done);
    go('parked', list);
  };
  const back = { href: linkTo('parked', list), text: `Parked from ${visible(queue)}` };
  return (
    <MessageView key={message} picked={{ queue, refs: [message] }} back={back} canWrite={canWrite} onActed={onActed} />
  );
}
