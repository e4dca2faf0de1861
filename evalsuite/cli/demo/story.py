"""What the demo says and runs. The narration holds no figures: those come from the commands."""

from functools import partial

from evalsuite.cli.demo.folder import REVIEW_SHEET, TEAM, add_classes_and_facts, commit_docs, fill_in_review
from evalsuite.cli.demo.steps import Chapter, Meanwhile, Step, Typed

JUNE, JULY, SEPTEMBER = "--as-of 2025-06-30", "--as-of 2025-07-31", "--as-of 2025-09-30"
BY = f'--by "{TEAM}"'

OPENING = (
    "Tarnpost sells shipping software, and tests its support bot with evalsuite. The company, its docs, its cases "
    "and its results are invented. The commands and their output are real, and --as-of sets the day for each. "
    "Where [...] stands, the command prints more."
)

STEPS: list[Step] = [
    Chapter("Load the cases"),
    Meanwhile(partial(commit_docs, state="before", day="2024-12-16", message="Write the help pages")),
    Typed(
        "A suite is a few text files in git, tied to the docs that the bot answers from.",
        f'init --corpus docs --owner "{TEAM}"',
    ),
    Meanwhile(add_classes_and_facts),
    Typed(
        "Before launch, the team generated cases from the docs. Each quotes its source, which the import looks up.",
        f"import inbox/generated.csv --origin generated --commit HEAD {JUNE}",
    ),
    Typed(
        "Since launch, it has sampled real questions and settled the right answer to each. "
        "Nobody noted their sources, so the import searches the docs for them.",
        f"import inbox/real-h1.csv --origin sampled --adjudicated {JUNE}",
    ),
    Chapter("Decide a release"),
    Typed(
        "evalsuite does not run the bot. The team's own harness wrote these results for the bot that is live.",
        f"record inbox/v1.csv --name v1 --at 2025-06-23T10:00 {JUNE}",
    ),
    Typed(
        "The score counts real cases only. Generated ones can show that something broke, never that the bot works.",
        f"score v1 {JUNE}",
        paragraphs=1,
    ),
    Typed(
        "A candidate release answers the same cases.",
        f"record inbox/v2.csv --name v2 --at 2025-06-24T10:00 {JUNE}",
    ),
    Typed(
        "May it ship? The verdict rests on the real cases that flipped, and is also the exit code for CI.",
        f"compare v1 v2 --limit 1 {JUNE}",
        paragraphs=2,
    ),
    Typed(
        "The generated cases pass far more often than the real ones. Why, and what would help?",
        f"gap v1 --limit 3 {JUNE}",
        paragraphs=2,
    ),
    Typed(
        "How small a change could this suite show, and what would a finer one cost?",
        f"power --difference 1.5 --limit 3 {JUNE}",
        paragraphs=2,
    ),
    Chapter("Look beyond pass or fail"),
    Typed(
        "A larger model answers better. A run keeps every metric, such as the recall of its retrieval, "
        "and the team guards its latency.",
        f"compare v2 inbox/slower.csv --guard latency_ms --guard recall --limit 1 {JUNE}",
        exits=1,
        paragraphs=4,
    ),
    Typed("One broken case in full, with both answers.", f"show chat-10010 v2 inbox/slower.csv {JUNE}", paragraphs=6),
    Typed(
        "A cheaper model is no worse, says the judge. Is the judge right? Draw some answers for people to check.",
        f"compare v2 inbox/cheaper.csv --review-sheet {REVIEW_SHEET} --limit 1 {JUNE}",
        paragraphs=3,
    ),
    Meanwhile(fill_in_review),
    Typed(
        "People catch what the judge missed. Their verdicts are invented here: the demo filled in the sheet itself.",
        f"compare v2 inbox/cheaper.csv --reviewed {REVIEW_SHEET} --limit 1 {JUNE}",
        exits=1,
        paragraphs=3,
    ),
    Chapter("Follow the docs"),
    Meanwhile(partial(commit_docs, state="after", day="2025-06-26", message="Update the help pages for summer")),
    Typed(
        "Then a commit changes the docs. Which expected answers may now be wrong? Reflowed text, new emphasis "
        "and changed links are not flagged.",
        f"stale --limit 3 {JUNE}",
        exits=1,
    ),
    Typed(
        "The API's limit rose, so a correct bot would now fail this case. Repair it, and tie it to today's docs.",
        'edit api-rate-01 --expected "Each key may make 120 requests a minute." --confirm --yes '
        f'--cause policy-changed --reason "The limit rose" {BY} {JUNE}',
    ),
    Typed("This case's source was only reworded.", f"stale --id invite-01 {JUNE}", exits=1),
    Typed("Its answer still holds, so confirm it.", f"confirm invite-01 {BY} {JUNE}"),
    Chapter("Find answers that were never right"),
    Typed(
        "The generator made mistakes of its own, and one policy that no page states has changed: "
        "the team wrote it into manifests/facts.yaml.",
        f"check --limit 2 {JUNE}",
        exits=1,
    ),
    Typed(
        "Cases with the same fault take a single decision.",
        "edit goodwill-01 goodwill-02 goodwill-03 goodwill-04 --replace '$50' '$25' --yes --cause policy-changed "
        f'--reason "Finance lowered the cap" {BY} {JUNE}',
        paragraphs=1,
    ),
    Chapter("Hold the quarterly audit"),
    Typed(
        "What covers each class? The uncomfortable rows come first: classes that rest on generated cases alone, "
        "and a class that nothing covers.",
        f"audit --save {BY} {JUNE}",
        paragraphs=2,
    ),
    Typed(
        "A class cannot retire before real cases can take over.",
        f'retire contradiction --reason "Rare in traffic" {BY} {JUNE}',
        exits=2,
    ),
    Typed(
        "The classes that the audit named can. Nothing is deleted, and each record names the replacement.",
        f'retire multi_intent identifier_missing billing how_to --reason "Real cases cover it" {BY} {JUNE}',
    ),
    Chapter("Screen every change"),
    *(
        Typed(
            "The generated cases that are left run every night, in a series of their own." if night == 1 else "",
            f"record inbox/night-{night}.csv --series nightly --name night-{night} --at 2025-07-0{night} {JULY}",
        )
        for night in range(1, 5)
    ),
    Typed(
        "Then a pull request swaps the reranker. The overall figure hardly moves, but one class breaks. "
        "The file is only screened, so it enters no baseline.",
        f"screen inbox/reranker.csv --series nightly --at 2025-07-05 --limit 3 {JULY}",
        exits=1,
        paragraphs=2,
    ),
    Chapter("A quarter later"),
    Typed(
        "The chat window now attaches the order by itself, so fewer people leave its number out. "
        "The quarter's real cases arrive.",
        f"import inbox/real-q3.csv --origin sampled --adjudicated {SEPTEMBER}",
    ),
    Typed(
        "The audit notices that a retired class is losing its real cover. "
        "With --check, a class to resurrect or an uncovered one fails a CI job.",
        f"audit --check --save {BY} {SEPTEMBER}",
        exits=1,
        paragraphs=1,
    ),
    Typed(
        "Its generated cases come back.",
        f'resurrect identifier_missing --reason "Traffic no longer covers it" {BY} {SEPTEMBER}',
        paragraphs=2,
    ),
    Typed(
        "Every decision is a file, to be reviewed in a pull request. These are the ones about that class.",
        f"log --class identifier_missing {SEPTEMBER}",
    ),
    Chapter("Judge synthetic data"),
    Typed(
        "To test its tools, the team had a table of orders generated. Every column looks right on its own. "
        "Is it fit to use?",
        f"quality orders/synthetic.csv --train orders/train.csv --holdout orders/holdout.csv --save {BY} {SEPTEMBER}",
        exits=1,
        paragraphs=2,
    ),
    Chapter("Write it up"),
    Typed(
        "All of it goes into one page, which opens offline.",
        f'report -o report.html --title "Tarnpost support bot" {SEPTEMBER}',
        paragraphs=2,
    ),
]

CLOSING = [
    ("Open the report in a browser:", "python -m webbrowser report.html"),
    (
        f"The suite is yours to change. Give each command {SEPTEMBER}, the day on which the story ends. "
        "There are stale cases left to review:",
        f"evalsuite stale --review {SEPTEMBER}",
    ),
    ("Mend the answers that drop a condition, all at once:", f"evalsuite check --review {SEPTEMBER}"),
    ("See which cases flip from night to night:", f"evalsuite flaky --series nightly {SEPTEMBER}"),
    ("Find what users ask that no generated case covers:", f"evalsuite discover {SEPTEMBER}"),
    ("List every decision:", f"evalsuite log {SEPTEMBER}"),
    ("Read some cases:", f"evalsuite cases --class multi_intent --origin sampled {SEPTEMBER}"),
    (
        "See the commit that changed the docs, and the suite's files, which are not committed yet:",
        "git show --stat && git status",
    ),
    (
        "Try two result files of your own, each with the columns id and passed:",
        "evalsuite compare old.csv new.csv --no-suite",
    ),
]
