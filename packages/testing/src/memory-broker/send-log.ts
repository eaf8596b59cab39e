import type { MessageView } from '#internal';

/** A property that survives a spread, and that no encoder sees. */
const VIEW = Symbol('view');
/** Such a property of a producer batch. */
const MEMBERS = Symbol.for('leveret.batch-members');
type Marked = { [VIEW]?: () => MessageView; [MEMBERS]?: readonly { properties: object }[] };

/** The messages that applications have sent. Leveret's own traffic, such as a retry's copy, has no mark. */
export class SendLog {
  readonly sent: MessageView[] = [];
  readonly #seen = new WeakSet<object>();

  readonly mark = (properties: object, view: () => MessageView): void => {
    (properties as Marked)[VIEW] = view;
  };

  /** A send that is repeated after a lost connection is listed once. */
  readonly note = ({ properties }: { properties: object }): MessageView | undefined => {
    const { [VIEW]: view, [MEMBERS]: members } = properties as Marked;
    members?.forEach(this.note);
    if (members || !view || this.#seen.has(view)) return undefined;
    this.#seen.add(view);
    this.sent.push(view());
    return this.sent.at(-1);
  };
}
