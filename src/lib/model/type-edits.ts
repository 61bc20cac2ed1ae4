import { withFields } from './form-items';
import { withNames } from './formula-text';
import type { TypeDefinition } from './type-definition';

/** New attribute ids by old ones. */
export type Renames = ReadonlyMap<string, string>;

/** A definition in which every mention of these attributes, its own or inherited, has the new id. */
export function withRenames(definition: TypeDefinition, renames: Renames): TypeDefinition {
  const { attributes, omit, keys, order, checks, forms } = definition;
  const renamed = (name: string): string => renames.get(name) ?? name;
  return {
    ...definition,
    attributes: attributes && Object.fromEntries(Object.entries(attributes).map(([id, each]) => [renamed(id), each])),
    omit: omit?.map(renamed),
    keys: keys?.map((key) => key.map(renamed)),
    order: order?.map(renamed),
    checks: checks?.map((check) => ({ ...check, formula: withNames(check.formula, renames) })),
    forms: forms?.map((form) => ({
      ...form,
      items: withFields(form.items, ({ attribute, highlight }) => ({
        attribute: renamed(attribute),
        highlight: highlight && withNames(highlight, renames)
      }))
    }))
  };
}

/** A definition whose forms and order no longer have these attributes. Its keys and checks are for a person to mend. */
export function withoutPlaces(definition: TypeDefinition, gone: readonly string[]): TypeDefinition {
  const order = definition.order?.filter((name) => !gone.includes(name));
  return {
    ...definition,
    order: order?.length ? order : undefined,
    forms: definition.forms?.map((form) => ({
      ...form,
      items: withFields(form.items, (field) => (gone.includes(field.attribute) ? undefined : field))
    }))
  };
}
