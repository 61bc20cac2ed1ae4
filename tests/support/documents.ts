import fc from 'fast-check';

// Few names and values, so that random paths find something, repeat, and disagree.
const names = fc.constantFrom('a', 'a', 'b', 'b', 'c', 'A');
const texts = fc.constantFrom('1', '1', '2', 'я😀', '');
const list = (item, maxLength) => fc.array(item, { maxLength, size: 'max' });
const often = (weight, usual, ...others) =>
  fc.oneof({ weight, arbitrary: usual }, ...others.map((arbitrary) => ({ weight: 1, arbitrary })));

function xmlElement(depth) {
  const attributes = often(12, fc.constantFrom('', '', ' k="1"', ' k="2"'), fc.constantFrom(' id="x"', ' href="#x"'));
  const text = often(4, texts, fc.constantFrom('\r\n ', '&amp;&#1103;', '<![CDATA[&<]]>', '<!-- & -->'));
  const content =
    depth === 0
      ? text
      : often(
          3,
          list(often(6, xmlElement(depth - 1), text), 5).map((parts) => parts.join('')),
          text
        );
  const name = often(12, names, fc.constantFrom('p:a', 'diffgr:diffgram', 'diffgr:before'));
  return fc.tuple(name, attributes, content).map(([tag, given, inside]) => `<${tag}${given}>${inside}</${tag}>`);
}

const FAULT = '<Fault><faultcode>Server</faultcode><faultstring>Busy</faultstring></Fault>';

const xml = fc
  .tuple(list(xmlElement(3), 4), often(4, fc.constant(undefined), fc.constantFrom('', '', FAULT)))
  .map(([parts, fault]) =>
    fault === undefined
      ? `<a k="0">${parts.join('')}</a>`
      : `<s:Envelope><s:Body>${fault}${parts.join('')}</s:Body></s:Envelope>`
  );

function jsonValue(depth) {
  const plain = often(
    3,
    texts.map((text) => JSON.stringify(text)),
    fc.constantFrom('1', '1.50', 'null', 'true', '"\\u044f\ufeff\\n!"')
  );
  if (depth === 0) return plain;
  const inner = jsonValue(depth - 1);
  const member = fc.tuple(often(12, names, fc.constantFrom('0', '1', '@k')), inner);
  const object = fc
    .tuple(fc.uniqueArray(member, { selector: ([key]) => key, maxLength: 4, size: 'max' }), fc.nat(60))
    .map(([members, twice]) => (twice < members.length ? [...members, [members[0][0], members[twice][1]]] : members))
    .map((members) => `{${members.map(([key, value]) => `"${key}":${value}`).join(',\n')}}`);
  return often(
    3,
    object,
    list(inner, 4).map((items) => `[${items}]`),
    list(inner, 4).map((items) => `[${items}]`),
    plain
  );
}

const steps = often(8, names, fc.constant('*'), fc.constantFrom('0', '1'));
const lastStep = often(10, steps, fc.constantFrom('@k', 'name()'), fc.constantFrom('.', '..', '../b'));
const path = (...starts) =>
  fc
    .tuple(fc.constantFrom(...starts), often(3, fc.constant([]), list(steps, 2)), lastStep)
    .map(([start, middle, last]) => start + [...middle, last].join('/'));

/** A document, now and then cut off, with a path for its rows and some for its fields. */
export const readings = fc.record({
  source: fc
    .tuple(fc.oneof(fc.tuple(fc.constant('xml'), xml), fc.tuple(fc.constant('json'), jsonValue(5))), fc.nat(3000))
    .map(([[format, text], cut]) => ({ format, bytes: Buffer.from(text).subarray(0, cut < 150 ? cut : undefined) })),
  rows: often(8, path('//', '//', '//', '', '*/'), fc.constant('.')),
  fields: fc
    .array(
      fc.record({
        path: path('', '', '../', '../', '../../', '/', '//', './/'),
        type: fc.constantFrom('text', 'text', 'integer')
      }),
      { minLength: 1, maxLength: 2 }
    )
    .map((fields) => fields.map((field, at) => ({ ...field, name: `f${at}` })))
});
