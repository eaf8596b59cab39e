import { isDeepStrictEqual } from 'node:util';
import { quote } from '#internal';
import { Message } from 'leveret';
import { JSON_TYPE } from './conversion.js';
import type { Report } from './report.js';
import { gapsBetween, type PlacedGap } from './schema-fit.js';
import { tryValues } from './try-values.js';
import { directionOf, type LiveUse, type Part, type Use } from './use.js';

/** Reports what the payload or the reply of `use` breaks, in place of that of `old`. Both must have that part. */
export async function checkBody(
  old: Use,
  use: LiveUse,
  part: Part,
  report: Report,
  root: string = part,
): Promise<void> {
  const [was, now] = [old[part]!, use[part]!];
  const direction = directionOf(use.action, part);
  const isRead = direction === 'read';
  checkConversion(old, use, report);
  // These take any bytes.
  if (isRead && (now.type === Buffer || now.type === Message)) return;

  const [oldCode, newCode] = [!!old.conversion?.unchecked, !!use.conversion?.unchecked];
  const hasOtherType = !!old.conversion && was.contentType !== now.contentType;
  // A custom converter may read more content types than it writes.
  const isOtherTypeFatal = hasOtherType && was.contentType && now.contentType && !(isRead && newCode);
  if (hasOtherType) {
    const [from, to] = [was, now].map(({ contentType }) => (contentType ? quote(contentType) : 'not known'));
    const change = `${root}: the content type was ${from}, and is now ${to}.`;
    if (isOtherTypeFatal) report.problem(change);
    else report.note(`${change} Check that the other side agrees.`);
  }

  const found = isRead ? gapsBetween(was.schema, now.schema) : gapsBetween(now.schema, was.schema);
  const gaps = isRead && !old.conversion && use.conversion?.rejectsUnknown ? found.map(asOfRelease02) : found;
  report.gaps(direction, root, gaps);
  if (isOtherTypeFatal || gaps.some(({ kind }) => kind !== 'doubt')) return;
  // A sample is JSON, which only the built-in converter is known to have read.
  const wasJson = old.conversion ? !oldCode && was.contentType === JSON_TYPE : !newCode;
  if (isRead && !wasJson) return;
  const typeId = part === 'payload' ? old.typeIds[0] : undefined;
  const trial = await tryValues(was, now, { direction, isFromRelease02: !old.conversion, hasNewCode: newCode, typeId });
  report.trial(direction, root, trial);
}

function checkConversion({ conversion: was }: Use, { conversion: now, action }: LiveUse, report: Report): void {
  for (const what of new Set([...(was?.unchecked ?? []), ...(now?.unchecked ?? [])]))
    report.note(`cannot judge ${what}. Check it yourself.`);
  if (!was || !now) return;
  if (action === 'receive' && now.encrypted && !was.encrypted)
    report.problem('it now refuses plain text, and waiting messages may be plain.');
  if (action === 'send' && was.encrypted && !now.encrypted) report.problem('it is no longer encrypted.');
  if (action === 'send' && now.encrypted && !was.encrypted)
    report.note('it is now encrypted. Check that every consumer has the key.');
  if (was.converter !== now.converter)
    report.note(`it had ${was.converter}, and now has ${now.converter}. Check that the other side agrees.`);
  if (!isDeepStrictEqual(was.limits, now.limits))
    report.note('the option limits has changed. Check that every message is within the new limits.');
}

/** Release 0.2 did not record whether unknown properties were rejected, so they may have been all along. */
function asOfRelease02(gap: PlacedGap): PlacedGap {
  return gap.what === 'any value' && /(^|\.)\*$/.test(gap.path)
    ? { ...gap, kind: 'doubt', what: 'whether unknown properties were rejected before' }
    : gap;
}
