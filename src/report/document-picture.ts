import { clusterIn } from '../model/address.js';
import type { ForeignDocument, ForeignResource } from '../model/document.js';
import type { Picture, PicturedResource } from '../model/picture.js';
import { isNull } from '../model/secret.js';
import type { Display } from './change-details.js';
import { detailLines, storedLines } from './document-text.js';
import { fateOf } from './plan-picture.js';
import { printable } from './style.js';
import { keyText, prefixed } from './value-text.js';

export function documentDrawing(
  document: ForeignDocument,
  display: Display,
): Pick<Picture, 'nodes' | 'resources'> {
  const { nodes, nodeOf } = document.outline();
  const isPlan = document.survey.format === 'terraform-plan';
  const resources = document.resources.map((resource): PicturedResource => {
    const { address, type, action, isImported, notes } = resource;
    const cluster = clusterIn(address);
    return {
      address,
      type,
      node: nodeOf(resource),
      ...(cluster !== undefined && { cluster }),
      fate: isImported && action === 'no-op' ? 'import' : fateOf(action),
      lines: [
        ...notes.map((note) => display.paint('dim', printable(note))),
        ...(isPlan ? detailLines : attributeLines)(resource, display),
      ],
    };
  });
  return { nodes, resources };
}

function attributeLines({ after }: ForeignResource, display: Display): string[] {
  return Object.entries(after ?? {})
    .filter(([, value]) => !isNull(value))
    .flatMap(([name, value]) => prefixed(`${keyText(name)}: `, storedLines(value, display)));
}
