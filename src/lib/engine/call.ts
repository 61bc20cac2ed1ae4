import { SOAP_NAMESPACES, soapHeaders, soapVersionOf } from '$lib/formats/soap';
import { escapeUrl, template, type BodyFormat, type Filling } from '$lib/formats/template';
import { compileFormula, type Formula } from '$lib/formula/formula';
import type { Scope } from '$lib/formula/term';
import { fail, inField } from '$lib/model/error';
import { shownValue } from '$lib/model/table';
import { isNumeric, type Values } from '$lib/model/value';
import type { Call } from '$lib/transport/transport';
import type { RequestCell } from './cells/request';

const CONTENT_TYPES: Record<BodyFormat, string> = {
  xml: 'application/xml; charset=utf-8',
  json: 'application/json',
  form: 'application/x-www-form-urlencoded',
  text: 'text/plain; charset=utf-8'
};

export interface PreparedCall {
  formulas: Formula[];
  build(parameters: Values): Call;
}

export function methodOf({ method, body }: RequestCell): Call['method'] {
  return method ?? (body === undefined ? 'GET' : 'POST');
}

/** Compiles a request cell's address, headers and body. A placeholder names the cell's parameter, else the run's. */
export function prepareCall(cell: RequestCell, scope: Scope): PreparedCall {
  const method = methodOf(cell);
  if (cell.body !== undefined && (method === 'GET' || method === 'HEAD')) fail('request.bodyNotAllowed', { method });
  const given = Object.fromEntries(Object.entries(cell.headers).map(([name, value]) => [name.toLowerCase(), value]));
  const format = cell.bodyFormat ?? formatOf(cell, given['content-type']);
  const url = template(cell.url, 'url');
  // The line break that ends a YAML block would become part of a form's last value.
  const source = format === 'form' ? cell.body?.trim() : cell.body;
  const body = source === undefined ? undefined : inField('body', () => template(source, format));
  const headers = Object.entries({ ...defaultHeaders(cell, format), ...given }).map(
    ([name, value]) => [name, template(value, 'text')] as const
  );

  const formulas = new Map<string, Formula>();
  for (const [name, parameter] of Object.entries(cell.params)) {
    formulas.set(
      name,
      inField(name, () => compileFormula(parameter.value, scope))
    );
    if (parameter.in === 'body' && !body?.names.includes(name))
      fail('request.unusedParameter', { name, place: 'body' });
    if (parameter.in === 'path' && !url.names.includes(name)) fail('request.unusedParameter', { name, place: 'url' });
  }
  for (const name of [...url.names, ...(body?.names ?? []), ...headers.flatMap(([, value]) => value.names)]) {
    if (formulas.has(name)) continue;
    if (!scope.attributes.some((attribute) => attribute.name === name)) fail('template.unknown', { name });
    formulas.set(name, compileFormula(`attr("${name}")`, scope));
  }
  const placedIn = (place: 'query' | 'header'): string[] =>
    Object.keys(cell.params).filter((name) => cell.params[name].in === place);
  const inQuery = placedIn('query').filter((name) => !url.names.includes(name));
  const inHeaders = placedIn('header').filter((name) => !headers.some(([, value]) => value.names.includes(name)));

  return {
    formulas: [...formulas.values()],
    build(parameters) {
      const fillings = new Map(
        [...formulas].map(([name, formula]) => [name, inField(name, () => fill(formula, parameters, scope))])
      );
      const valueOf = (name: string): Filling => fillings.get(name)!;
      const present = (names: string[]): [string, string][] =>
        names.flatMap((name) => {
          const { text } = valueOf(name);
          return text === null ? [] : [[name, text]];
        });

      const address = new URL(url.fill(valueOf));
      const query = present(inQuery).map((pair) => pair.map(escapeUrl).join('='));
      address.search = [address.search.slice(1), ...query].filter(Boolean).join('&');
      const lines = [
        ...headers.map(([name, value]): [string, string] => [name, value.fill(valueOf)]),
        ...present(inHeaders)
      ];
      return {
        url: address.href,
        method,
        headers: Object.fromEntries(lines.map(checkedHeader)),
        body: body && new TextEncoder().encode(body.fill(valueOf))
      };
    }
  };
}

function fill(formula: Formula, parameters: Values, { tables }: Scope): Filling {
  const value = shownValue(tables, formula.to, formula.evaluate([], parameters));
  return { text: value === null ? null : String(value), bare: isNumeric(formula) || formula.type === 'boolean' };
}

function formatOf({ soap, body = '' }: RequestCell, contentType = ''): BodyFormat {
  if (soap || contentType.includes('xml')) return 'xml';
  if (contentType.includes('json')) return 'json';
  if (contentType.includes('urlencoded')) return 'form';
  if (/^\s*</.test(body)) return 'xml';
  if (/^\s*(\[|\{(?!\{))/.test(body)) return 'json';
  return /^[\w.%[\]-]+=\S*\s*$/.test(body) ? 'form' : 'text';
}

function defaultHeaders({ soap, body }: RequestCell, format: BodyFormat): Record<string, string> {
  if (!soap) return body === undefined ? {} : { 'content-type': CONTENT_TYPES[format] };
  const version = soap.version ?? soapVersionOf(body ?? '');
  const namespace = SOAP_NAMESPACES[version];
  if (!body?.includes(namespace)) fail('request.soapVersion', { version, namespace });
  return soapHeaders(version, soap.action);
}

function checkedHeader([name, value]: [string, string]): [string, string] {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[^\t\x20-\x7e]/.test(value)) fail('request.badHeader', { name });
  return [name.toLowerCase(), value];
}
