import type { SyntaxNode } from '../../../../code/index.ts';
import {
  field,
  holds,
  noteBracedBlock,
  noteComment,
  noteConditional,
  noteFunction,
  noteImportOrder,
  noteVariable,
  type Rules,
} from './common.ts';

function handlingOf({ text }: SyntaxNode): string {
  if (/\b(Errorf|Wrapf?|errors\.(New|Join))\(/.test(text)) return 'wrap the error';
  if (/\b(panic|Fatal\w*|Exit)\(/.test(text)) return 'abort';
  return /\breturn\b.*\berr\b/.test(text) ? 'pass the error on' : 'recover';
}

export const go: Rules = {
  comment: noteComment,
  block: noteBracedBlock,
  function_declaration: (node, sampler) =>
    noteFunction(node, { name: field(node, 'name'), home: 'free functions' }, sampler),
  method_declaration: (node, sampler) => noteFunction(node, { name: field(node, 'name'), home: 'methods' }, sampler),
  short_var_declaration: (node, sampler) => {
    for (const name of field(node, 'left')?.namedChildren ?? []) noteVariable(name, sampler);
    sampler.note('declaration', 'with :=', node);
  },
  var_declaration: (node, sampler) => {
    // At the top of a file there is no choice.
    if (node.parent?.type === 'source_file') return;
    noteVariable(field(node.firstNamedChild, 'name'), sampler);
    sampler.note('declaration', 'with var', node);
  },
  if_statement: (node, sampler) => {
    const body = field(node, 'consequence');
    if (body && /^\w*[eE]rr != nil$/.test(field(node, 'condition')?.text ?? ''))
      sampler.note('handler', handlingOf(body), node);
    else noteConditional(node, sampler);
  },
  range_clause: (node, { note }) => note('iteration', 'range loops', node),
  for_clause: (node, { note }) => note('iteration', 'counted loops', node),
  import_declaration: (node, { note }) => {
    const specs = node.descendantsOfType('import_spec');
    if (
      specs.length > 1 ||
      node.nextNamedSibling?.type === node.type ||
      node.previousNamedSibling?.type === node.type
    ) {
      const form = holds(node, 'import_spec_list') ? 'in a block' : 'one by one';
      for (const spec of specs) note('importForm', form, spec);
    }
  },
  import_spec: (node, sampler) => noteImportOrder(node, (one) => field(one, 'path')?.text, sampler),
};
