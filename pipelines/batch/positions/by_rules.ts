import type { RulesName } from "../../../engine/rules/rule_sets.ts";

/** Answers one rule set's questions at a time, since each needs its own engine, but gives all in the order they came. */
export async function* answerByRules<Question, Answer>(
  questions: Question[],
  rulesOf: (question: Question) => RulesName,
  answerAll: (group: Question[], rules: RulesName) => AsyncIterable<Answer>,
): AsyncGenerator<[Question, Answer]> {
  const answers = new Map<number, Answer>();
  let given = 0;
  for (const [rules, group] of Map.groupBy(questions.entries(), ([, question]) => rulesOf(question))) {
    const places = group.values();
    for await (const answer of answerAll(group.map(([, question]) => question), rules)) {
      answers.set(places.next().value![0], answer);
      for (; answers.has(given); answers.delete(given++)) yield [questions[given], answers.get(given)!];
    }
  }
}
