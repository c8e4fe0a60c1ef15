import type { Node } from 'web-tree-sitter';
import { withSyntaxTree } from './source.ts';

const DECLARATIONS = ['variable_declarator', 'assignment', 'var_spec', 'const_spec', 'const_item', 'static_item'];
const WRAPPER = /^(as|satisfies|parenthesized|non_null)_expression$|^expression_list$/;
const SCALAR =
  /^(number|integer|float|string|template_string|concatenated_string|true|false|null|undefined|none|nil|regex|unary_\w+)$|^(?!func_|composite_)\w+_literal$/;
const COLLECTION = /^(array|object|list|dictionary|tuple|set|composite_literal|array_expression|tuple_expression)$/;

/** A `collection` is an array, an object or the like. */
export type PlainValue = 'scalar' | 'collection';

function unwrap(value: Node | null): Node | null {
  return value && WRAPPER.test(value.type) ? unwrap(value.firstNamedChild) : value;
}

function isInsideBlock(node: Node): boolean {
  return node.parent !== null && (/block|body/.test(node.parent.type) || isInsideBlock(node.parent));
}

/** The top-level variables of a file that hold a literal, or another such variable, and so cannot be called. */
export async function findPlainValues(path: string, text: string): Promise<Map<string, PlainValue>> {
  const found = await withSyntaxTree(path, text, (root) => {
    const values = new Map<string, PlainValue>();
    for (const node of root.descendantsOfType(DECLARATIONS).filter((each) => !isInsideBlock(each))) {
      const name = (node.childForFieldName('name') ?? node.childForFieldName('left'))?.text ?? '';
      const value = unwrap(node.childForFieldName('value') ?? node.childForFieldName('right'));
      const type = value?.type ?? '';
      const aliased = type === 'identifier' ? values.get(value?.text ?? '') : undefined;
      const kind = SCALAR.test(type) ? 'scalar' : COLLECTION.test(type) ? 'collection' : aliased;
      if (kind) values.set(name, kind);
      else values.delete(name);
    }
    return values;
  });
  return found ?? new Map();
}
