// Questions to the program.

/**
 * @param {string} question
 * @param {object} [details]
 * @returns {Promise<any>}
 */
export async function ask(question, details) {
  const body = JSON.stringify({ ask: question, ...details });
  const response = await fetch("ask", { method: "POST", body }).catch(() => {
    throw new Error("mathlift does not answer. What was saved is safe; start mathlift review again");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/**
 * Wraps a search or a preview, so that a slow answer never replaces a later one.
 * @template T
 * @param {(answer: T) => void} show
 * @returns {(answer: Promise<T>) => Promise<void>}
 */
export function latest(show) {
  let asked = 0;
  return async (answer) => {
    const own = ++asked;
    try {
      const value = await answer;
      if (own === asked) show(value);
    } catch (error) {
      if (own === asked) throw error;
    }
  };
}
