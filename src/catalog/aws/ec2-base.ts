import type { Declarations, PropertyDeclarations } from '../../model/library.js';
import { root } from '../declare/names.js';
import { autoTagged, connected, nodePrefix } from './service.js';

export const ec2Base = `${nodePrefix}ec2.BaseType`;

export const tagged: PropertyDeclarations = { ...connected, Tags: 'any?' };

export const ec2BaseType: Declarations = {
  nodeTypes: { [ec2Base]: { from: root, properties: { ...tagged, ...autoTagged } } },
};
