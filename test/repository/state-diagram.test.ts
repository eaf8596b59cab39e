import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { STEPS } from '../../packages/core/src/listener/state/states';

test('the diagram in the manual has exactly the legal steps', () => {
  const page = readFileSync(new URL('../../docs/architecture.md', import.meta.url), 'utf8');
  const diagram = /```mermaid\n(.*?)```/s.exec(page)![1]!;
  const statesIn = (text: string) => Object.keys(STEPS).filter((state) => text.split(/\s+/).includes(state));
  const expand = (name: string) => {
    const box = new RegExp(`^( +)subgraph ${name}\\n(.*?)^\\1end`, 'ms').exec(diagram);
    return box ? statesIn(box[2]!) : [name];
  };

  const drawn = [...diagram.matchAll(/^ *(.+) (?:-->|==>) (.+)$/gm)].flatMap(([, from, to]) =>
    from!
      .split(' & ')
      .flatMap(expand)
      .flatMap((state) => to!.split(' & ').map((next) => `${state} to ${next}`)),
  );

  const legal = Object.entries(STEPS).flatMap(([state, steps]) => steps.map((next) => `${state} to ${next}`));
  expect(drawn.sort()).toEqual(legal.sort());
});
