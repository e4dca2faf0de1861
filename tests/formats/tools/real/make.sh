#!/bin/sh
# Writes logs/ again, by running each tool on harnesses/cases.json. No model is called.
# Usage: make.sh [TOOL...], with these on PATH:
#   pip install inspect-ai==0.3.299 deepeval==4.3.1 pydantic-evals==2.85.0 pytest
#   pip install lm-eval==0.4.13 ragas==0.4.3 'langchain-community<0.4'
#   npm install promptfoo@0.121.20 jest jest-junit    (and NODE_PATH set to that node_modules)
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$here"/harnesses/* "$work"
cd "$work"
mkdir out
export DEEPEVAL_TELEMETRY_OPT_OUT=1 RAGAS_DO_NOT_TRACK=true HF_HUB_OFFLINE=1 HF_HOME="$work/hf"
export PROMPTFOO_DISABLE_TELEMETRY=1 PROMPTFOO_DISABLE_UPDATE=1 PROMPTFOO_CONFIG_DIR="$work/promptfoo"

[ $# -gt 0 ] || set -- inspect deepeval pydantic_evals ragas lm-eval pytest jest promptfoo
for tool; do
  case $tool in
    deepeval) DEEPEVAL_RESULTS_FOLDER=results python run_deepeval.py && mv results/*.json out/deepeval.json ;;
    lm-eval)
      rm -rf "$here/logs/lm-eval"
      lm_eval --model dummy --tasks support --include_path . --log_samples --output_path out/lm-eval/run.json ;;
    pytest) pytest -q --tb=line run_pytest.py --junitxml out/pytest.xml || test $? = 1 ;;
    jest) JEST_JUNIT_OUTPUT_FILE=out/jest.xml jest --config '{}' --noStackTrace --reporters jest-junit || test $? = 1 ;;
    promptfoo)
      promptfoo eval --no-cache -o out/promptfoo.json out/promptfoo.csv || test $? = 100
      PROMPTFOO_STRIP_GRADING_RESULT=true promptfoo eval --no-cache -o out/promptfoo-stripped.jsonl || test $? = 100 ;;
    *) python "run_$tool.py" ;;
  esac
done

# Take out what describes the machine.
find out -type f ! -name '*.eval' -exec sed -i -E \
  -e "s#$work#.#g" -e 's#hostname="[^"]*"#hostname="ci"#' -e 's#"pretty_env_info": ".*"#"pretty_env_info": ""#' \
  -e 's#/[^" ]*/(site-packages|node_modules)/##g' {} +
cp -R out/. "$here/logs"
