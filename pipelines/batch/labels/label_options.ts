import { type Checked, choice, type OptionsFor, whole } from "../../../engine/checks.ts";
import { RUN_OPTIONS } from "../../jobs/run_options.ts";
import { TABLE_FORMATS } from "../../system/files/table_file.ts";
import { SOLUTION_OPTIONS } from "../positions/solve_positions.ts";

export const LABEL_OPTIONS = {
  ...RUN_OPTIONS,
  ...SOLUTION_OPTIONS,
  /** Without it, a folder keeps the one that it has, and a new one gets Parquet. */
  format: choice(TABLE_FORMATS),
  shardRows: whole(1000, 100_000_000),
};

export type LabelOptions = OptionsFor<typeof LABEL_OPTIONS>;
export type LabelSettings = Checked<typeof LABEL_OPTIONS>;

export const USUAL_SHARD_ROWS = 500_000;
