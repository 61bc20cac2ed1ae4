import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import * as soap from 'soap';

export const SHOP_SCHEMA = `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:t="urn:shop:types"
  targetNamespace="urn:shop:types" elementFormDefault="qualified">
  <xs:simpleType name="Status"><xs:restriction base="xs:string">
    <xs:enumeration value="open"/><xs:enumeration value="paid"/>
  </xs:restriction></xs:simpleType>
  <xs:complexType name="Record"><xs:sequence><xs:element name="number" type="xs:string"/></xs:sequence></xs:complexType>
  <xs:complexType name="Order"><xs:complexContent><xs:extension base="t:Record"><xs:sequence>
    <xs:element name="day" type="xs:date"/>
    <xs:element name="amount" type="xs:decimal"/>
  </xs:sequence></xs:extension></xs:complexContent></xs:complexType>
  <xs:element name="ListOrders"><xs:complexType><xs:sequence>
    <xs:element name="since" type="xs:dateTime"/>
    <xs:element name="status" type="t:Status"/>
    <xs:element name="range" minOccurs="0"><xs:complexType><xs:sequence>
      <xs:element name="limit" type="xs:int"/>
    </xs:sequence></xs:complexType></xs:element>
  </xs:sequence></xs:complexType></xs:element>
  <xs:element name="ListOrdersResponse"><xs:complexType><xs:sequence>
    <xs:element name="shop" type="xs:string"/>
    <xs:element name="order" type="t:Order" minOccurs="0" maxOccurs="unbounded"/>
  </xs:sequence></xs:complexType></xs:element>
</xs:schema>`;

const SOAP_BINDINGS = {
  '1.1': 'http://schemas.xmlsoap.org/wsdl/soap/',
  '1.2': 'http://schemas.xmlsoap.org/wsdl/soap12/'
};

/** A WSDL whose document operation lists orders from an imported schema, and whose rpc operation adds. */
export function shopWsdl({
  address = 'http://shop.test/soap',
  version = '1.1',
  style = 'document',
  use = 'literal'
} = {}) {
  const [name, input, output] =
    style === 'rpc'
      ? ['Add', '<part name="a" type="xs:int"/><part name="b" type="xs:int"/>', '<part name="sum" type="xs:int"/>']
      : ['ListOrders', '<part name="p" element="t:ListOrders"/>', '<part name="p" element="t:ListOrdersResponse"/>'];
  const body = `<soap:body use="${use}"${style === 'rpc' ? ' namespace="urn:shop"' : ''}/>`;
  return `<definitions xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:soap="${SOAP_BINDINGS[version]}"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:s="urn:shop" xmlns:t="urn:shop:types" targetNamespace="urn:shop">
  <types><xs:schema targetNamespace="urn:shop"><xs:import namespace="urn:shop:types" schemaLocation="types.xsd"/></xs:schema></types>
  <message name="In">${input}</message>
  <message name="Out">${output}</message>
  <portType name="Shop"><operation name="${name}">
    <documentation>What the shop has sold</documentation><input message="s:In"/><output message="s:Out"/>
  </operation></portType>
  <binding name="ShopSoap" type="s:Shop">
    <soap:binding style="${style}" transport="http://schemas.xmlsoap.org/soap/http"/>
    <operation name="${name}"><soap:operation soapAction="urn:shop#${name}"/><input>${body}</input><output>${body}</output></operation>
  </binding>
  <service name="Shop"><port name="ShopPort" binding="s:ShopSoap"><soap:address location="${address}"/></port></service>
</definitions>`;
}

const ORDERS = [
  { number: '007', day: '2025-01-30', amount: '12345678901234567.89' },
  { number: '008', day: '2025-01-31', amount: '0.1' }
];

/** The shop, served by the `soap` package. `asked` lists the arguments as that package read them. */
export async function startShop({ authenticate = undefined, ...options } = {}) {
  const server = createServer(({ url }, response) => response.end(url === '/types.xsd' ? SHOP_SCHEMA : wsdl));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const wsdl = shopWsdl({ address: `${address}/soap`, ...options });
  const asked = [];
  const ShopPort = {
    ListOrders: (given) => (asked.push(given), { shop: 'North', order: ORDERS }),
    Add: ({ a, b }) => ({ sum: Number(a.$value ?? a) + Number(b.$value ?? b) })
  };
  const served = await new Promise<soap.Server>((resolve, reject) =>
    soap.listen(server, {
      path: '/soap',
      services: { Shop: { ShopPort } },
      xml: wsdl,
      uri: `${address}/shop.wsdl`,
      forceSoap12Headers: options.version === '1.2',
      callback: (error, made) => (error ? reject(error) : resolve(made))
    })
  );
  served.authenticate = authenticate;
  return { address, asked, close: () => server.close().closeAllConnections() };
}
