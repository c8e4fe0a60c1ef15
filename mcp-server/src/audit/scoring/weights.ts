import { roundTo, sum } from '../../platform/numbers.ts';
import type { ProjectType } from '../model/schema/common.ts';

const DIMENSION_NAMES = {
  architecture_design: 'Architecture & Design',
  code_quality: 'Code Quality',
  correctness_reliability: 'Correctness & Reliability',
  completeness: 'Completeness',
  testing: 'Testing',
  documentation_spec_fidelity: 'Documentation & Spec Fidelity',
  security: 'Security',
  performance_efficiency: 'Performance & Efficiency',
  maintainability_extensibility: 'Maintainability & Extensibility',
  accessibility: 'Accessibility',
  visual_polish: 'Visual Polish',
  reliability: 'Reliability',
  observability: 'Observability',
  ux_polish: 'UX/Polish',
};

export type Dimension = keyof typeof DIMENSION_NAMES;
type Points = Partial<Record<Dimension, number>>;

const BASE: Points = {
  architecture_design: 15,
  code_quality: 15,
  correctness_reliability: 20,
  completeness: 15,
  testing: 10,
  documentation_spec_fidelity: 10,
  security: 5,
  performance_efficiency: 5,
  maintainability_extensibility: 5,
};

const BACK_END: Points = { security: 10, correctness_reliability: 5, testing: 5, performance_efficiency: 5 };

const LENSES: Record<ProjectType, Points> = {
  web_frontend: { architecture_design: 5, performance_efficiency: 5, security: -3, accessibility: 5, visual_polish: 3 },
  backend_api: BACK_END,
  fullstack: BACK_END,
  cli_tool: { completeness: 5, documentation_spec_fidelity: 5, correctness_reliability: 5, security: -5 },
  library_sdk: {
    documentation_spec_fidelity: 10,
    maintainability_extensibility: 5,
    testing: 5,
    architecture_design: 5,
  },
  data_pipeline: { correctness_reliability: 10, performance_efficiency: 5, reliability: 5, observability: 5 },
  game: { correctness_reliability: 5, performance_efficiency: 5, completeness: 5, ux_polish: 5 },
  other: {},
};

export function dimensionName(key: string): string {
  return Object.hasOwn(DIMENSION_NAMES, key) ? DIMENSION_NAMES[key as Dimension] : key.replaceAll('_', ' ');
}

export function dimensionsOf(type: ProjectType): Dimension[] {
  return Object.keys({ ...BASE, ...LENSES[type] }) as Dimension[];
}

/** Fractions that sum to 1, unrounded, in the report's order. */
export function weightsOf(type: ProjectType): Record<string, number> {
  const points = dimensionsOf(type).map((key) => [key, (BASE[key] ?? 0) + (LENSES[type][key] ?? 0)] as const);
  const all = sum(points, ([, each]) => each);
  return Object.fromEntries(points.map(([key, each]) => [key, each / all]));
}

export function weightedMean(scored: { score: number; weight: number }[]): number {
  const all = sum(scored, ({ weight }) => weight);
  return roundTo(sum(scored, ({ score, weight }) => score * weight) / all, 2);
}
