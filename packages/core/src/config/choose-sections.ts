import type { ObjectSchema } from '../support/schema';
import { printable, quote } from '../support/text';
import type { ConfigFile } from './config-file';
import { type ConfigNode, find, isEmpty, type MapNode } from './config-node';
import { findOwners } from './section-owner';
import { chooseBinder, findBinders, tooManyBinders } from './stream-binders';

const SPRING = 'spring.rabbitmq';

/** The parts of a file that Leveret reads. */
export interface Sections {
  /** Leveret's `rabbitmq` section in each document that has one. */
  readonly own: readonly MapNode[];
  /** The path of Spring Boot's keys, in a file that has a `spring` section. */
  readonly springPath: string | undefined;
  readonly problems: readonly string[];
}

export function chooseSections(file: ConfigFile, schema: ObjectSchema): Sections {
  const { documents, warnings } = file;
  const problems: string[] = [];
  const hasBootKeys = find(documents, SPRING).length > 0;
  const binders = findBinders(documents);
  let own = documents.flatMap((document) => sectionIn(document, problems) ?? []);
  if (hasBootKeys || binders.length > 0) {
    const { foreign, mixed } = findOwners(own, documents, schema);
    own = own.filter((section) => !foreign.has(section));
    for (const { at } of foreign) {
      warnings.push(
        `${at}, rabbitmq: this section seems to belong to the Java application, and is ignored. If it is meant for ` +
          "Leveret, keep only Leveret's options under rabbitmq.",
      );
    }
    if (mixed) {
      problems.push(
        `${mixed.at}, rabbitmq: this section seems to have both Leveret's options and the Java application's own ` +
          "keys. If so, move Leveret's options to a separate document or profile file.",
      );
    }
  }
  const needsBinder = !hasBootKeys && own.length === 0 && binders.length > 0;
  const binder = needsBinder ? chooseBinder(binders, documents) : undefined;
  if (needsBinder && !binder) problems.push(tooManyBinders(binders));
  for (const { at, name } of binders.filter((each) => each !== binder).slice(0, 10))
    warnings.push(`${at}: the connection of the binder ${quote(name)} is not used.`);
  return { own, springPath: find(documents, 'spring').length > 0 ? (binder?.path ?? SPRING) : undefined, problems };
}

/** Why a file gave nothing. */
export function noSettings({ path, documents, inactiveDocuments }: ConfigFile): string {
  const start = `${printable(path)}: it has no settings for RabbitMQ`;
  const [inactive] = ['rabbitmq', SPRING].flatMap((key) => find(inactiveDocuments, key));
  if (inactive) {
    return (
      `${start} under the active profiles. To use the settings at ${inactive.at}, set their profile in ` +
      'SPRING_PROFILES_ACTIVE or the profiles option.' +
      (path.endsWith('.properties')
        ? ' As in Spring Boot, #--- does not separate documents if a comment is next to it.'
        : '')
    );
  }
  if (documents.some((node) => node.kind === 'scalar' && /^[\w.-]+ ?=/.test(node.text)))
    return `${start}, since its key=value lines are read as YAML. Give the file the extension .properties.`;
  if (find(documents, 'spring.config.import').length > 0)
    return `${start}, and spring.config.import is not followed. Load the file that has them.`;
  return `${start}. Put them under "rabbitmq:" or "spring.rabbitmq".`;
}

/** Dotted keys give the section in several parts. */
function sectionIn(document: ConfigNode, problems: string[]): MapNode | undefined {
  const parts = find([document], 'rabbitmq');
  const entries = parts.flatMap(({ node, at, key }) => {
    if (node.kind === 'map') return node.entries;
    if (!isEmpty(node))
      problems.push(`${at}, ${key}: this is a section. Indent its keys below it, each with a space after its colon.`);
    return [];
  });
  return parts[0] && { kind: 'map', at: parts[0].at, entries };
}
