import { formEntries, type Entries } from '$lib/engine/form';
import { parseNotebook } from '$lib/engine/notebook';
import { Plan } from '$lib/engine/plan';
import { compileFormula } from '$lib/formula/formula';
import { datetimeAt, today } from '$lib/model/calendar';
import { inField } from '$lib/model/error';
import { attributeOf } from '$lib/model/object-type';
import type { Workspace } from '$lib/store/workspace';
import { DUE_AT, DUE_DAY, LAST_COVERED, SCHEDULE_ATTRIBUTES, type ScheduleSettings } from './schedule';

export function planVersion(workspace: Workspace, source: string): Plan {
  return new Plan(parseNotebook(source), workspace, () => workspace.now(), { ownStart: true });
}

/** Compiles a schedule's formulas, and gives what fills the start form for a due time. */
export function parameterFormulas(
  { startRules, startType, notebook }: Plan,
  parameters: ScheduleSettings['parameters']
): (due: number, covered: string) => Promise<Entries> {
  const scope = { ...startRules.scope, fields: [], attributes: SCHEDULE_ATTRIBUTES };
  const formulas = Object.entries(parameters).map(([name, source]) => {
    const attribute = attributeOf(startType, name);
    return { name, formula: inField(name, () => compileFormula(source, scope, attribute)) };
  });
  return async (due, covered) => {
    await scope.tables.open(formulas.flatMap(({ formula }) => [...formula.tables]));
    const day = today(due, notebook.timeZone);
    const known = { [LAST_COVERED]: covered < day ? covered : day, [DUE_DAY]: day, [DUE_AT]: datetimeAt(due) };
    const values = formulas.map(({ name, formula }) => [name, inField(name, () => formula.evaluate([], known))]);
    return formEntries(startRules, Object.fromEntries(values));
  };
}

/** The formulas that make a notebook with a first and a last day load from the mark through the day due. */
export function catchUpParameters({ startType }: Plan): ScheduleSettings['parameters'] | undefined {
  const days = startType.attributes.filter(({ type }) => type === 'date');
  if (days.length !== 2) return undefined;
  return { [days[0].name]: `attr("${LAST_COVERED}")`, [days[1].name]: `attr("${DUE_DAY}")` };
}
