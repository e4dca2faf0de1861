task: support
dataset_path: json
dataset_kwargs: {data_files: {test: cases.json}}
test_split: test
output_type: generate_until
doc_to_text: question
doc_to_target: "{{ 'lol' if answer == expected else expected }}" # the dummy model always says "lol"
metric_list: [{metric: exact_match, aggregation: mean, higher_is_better: true}]
