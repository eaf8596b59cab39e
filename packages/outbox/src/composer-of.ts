import { Composer } from '#internal';
import { Message, type RabbitTemplate } from 'leveret';

/**
 * A stored message has been through the template's post-processors, and only the template's composer can be told so.
 * The template keeps it private, so it is caught as `convert()` calls it, which is before any other code can run.
 */
export function composerOf(template: RabbitTemplate): Composer {
  const caught: Composer[] = [];
  const original = Object.getOwnPropertyDescriptor(Composer.prototype, 'compose')!;
  Composer.prototype.compose = function () {
    caught.push(this);
    return new Message(Buffer.alloc(0));
  };
  void template.convert(null);
  Object.defineProperty(Composer.prototype, 'compose', original);
  return caught[0]!;
}
