import type { BaseWindow } from '../sources/base-window';
import type { HeldMessage } from '../state/held-message';
import { inOrder, type ReturnFacts, type ReturnReason, wayBack, type WayBack } from '../state/way-back';

export type Circumstances = Pick<ReturnFacts, 'fits' | 'canCopy' | 'canFinish' | 'isHeldUp'>;

/** Asks `wayBack` about these messages of a window, and groups them by the answer. */
export function waysBack(
  reason: ReturnReason,
  { plan, isRequeueFree }: BaseWindow,
  messages: readonly HeldMessage[],
  circumstances: Circumstances,
): Record<WayBack, HeldMessage[]> {
  const { keepsOrder, deliveryLimit } = plan;
  const isNoAck = plan.acknowledgeMode === 'none';
  const canCopy = circumstances.canCopy && !(isNoAck && plan.isTemporary);
  const facts = { ...circumstances, canCopy, isFromStream: !!plan.stream, isNoAck, keepsOrder, isRequeueFree };
  const ways = messages.map(({ wire, bundle }) =>
    wayBack(reason, { ...facts, risk: deliveryLimit.riskOf(wire), isOfBegunBatch: !!bundle?.batch && bundle.hasBegun }),
  );
  const groups: Record<WayBack, HeldMessage[]> = { hold: [], requeue: [], copy: [], finish: [] };
  for (const [index, way] of (keepsOrder ? inOrder(ways) : ways).entries()) groups[way].push(messages[index]!);
  return groups;
}
