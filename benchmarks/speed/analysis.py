"""`analyze` and `rank` on tables from simulated annotators, whole process, beside the release and other programs."""

import argparse
import csv
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from .. import peers
from ..measuring import Usage, header, measure, row

ANNOTATORS, CLASSES, PER_ITEM, SYSTEMS = 200, 5, 5, 20
LARGEST_FOR_CROWD_KIT = 5_000
"""The most labels on which crowd-kit's MACE is timed, to keep the run short."""
LIBRARIES = "krippendorff==0.9.0", "crowd-kit==1.4.2"
READ = "import sys, pandas; table = pandas.read_csv(sys.argv[1], header=0, names=['task', 'worker', 'label']); "
ALPHA = (
    "import krippendorff; matrix = table.pivot(index='worker', columns='task', values='label').to_numpy(); "
    "krippendorff.alpha(matrix, level_of_measurement='nominal')"
)
DAWID_SKENE = "from crowdkit.aggregation import DawidSkene; DawidSkene(n_iter=10).fit_predict(table)"
MACE = "from crowdkit.aggregation import MACE; MACE(n_restarts=10, n_iter=50).fit_predict(table)"


def simulate(n_labels: int, guessers: int = 0) -> Iterator[tuple[int, int, int]]:
    """Item, annotator and label. Each annotator knows the label with a chance of their own, or else guesses."""
    random = Random(0)
    skills = [random.betavariate(4, 2) * (who >= guessers) for who in range(ANNOTATORS)]
    for item in range(n_labels // PER_ITEM):
        truth = random.randrange(CLASSES)
        for who in random.sample(range(ANNOTATORS), PER_ITEM):
            yield item, who, truth if random.random() < skills[who] else random.randrange(CLASSES)


def write_labels(path: Path, n_labels: int, guessers: int = 0) -> Path:
    with path.open("w") as file:
        file.write("item,annotator,label\n")
        file.writelines(f"i{item},w{who},{label}\n" for item, who, label in simulate(n_labels, guessers))
    return path


def write_matrix(path: Path, n_labels: int) -> Path:
    """The same labels as the original MACE reads them: a row for each item and a column for each annotator."""
    with path.open("w") as file:
        for _, answers in groupby(simulate(n_labels), itemgetter(0)):
            cells = [""] * ANNOTATORS
            for _, who, label in answers:
                cells[who] = str(label)
            file.write(",".join(cells) + "\n")
    return path


def write_votes(path: Path, n_votes: int) -> Path:
    random = Random(0)
    strengths = [random.lognormvariate(0, 1) for _ in range(SYSTEMS)]
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["item", "annotator", "label", "left", "right"])
        for item in range(n_votes // PER_ITEM):
            left, right = random.sample(range(SYSTEMS), 2)
            for who in random.sample(range(ANNOTATORS), PER_ITEM):
                wins = random.random() < strengths[left] / (strengths[left] + strengths[right])
                table.writerow([f"i{item}", f"w{who}", "left" if wins else "right", f"s{left}", f"s{right}"])
    return path


def time_command(name: str, programs: list[peers.Program], *arguments: str | Path) -> Usage:
    ours, *released = (measure(program, *arguments) for program in programs)
    row(name, ours, *((released[0], f"{ours.seconds / released[0].seconds:.2f}") if released else ("", "")))
    return ours


def time_libraries(labels: Path, n_labels: int) -> None:
    python = peers.Program("The libraries", (str(peers.environment("statistics", *LIBRARIES) / "python"), "-c"))
    few = min(n_labels, LARGEST_FOR_CROWD_KIT)
    sample = write_labels(labels.with_name("few.csv"), few)
    header("Library, with pandas to read the table", "Whole process", "This checkout's nearest command", "Takes")
    for name, script, table, part in (
        ("krippendorff: alpha, with no interval", ALPHA, labels, "agreement"),
        ("crowd-kit: Dawid-Skene, 10 iterations", DAWID_SKENE, labels, "mace --json"),
        (f"crowd-kit: MACE, 10 restarts, {few:,} labels", MACE, sample, "mace"),
    ):
        ours = measure(peers.CHECKOUT, "analyze", table, "--only", *part.split())
        row(name, measure(python, READ + script, table), f"`analyze --only {part}`", ours)


def time_java(jar: Path, folder: Path, n_labels: int, ours: dict[str, Usage]) -> None:
    java = peers.Program("The original MACE", ("java", "-jar", str(jar)))
    theirs = measure(java, "--prefix", folder / "java", write_matrix(folder / "matrix.csv", n_labels))
    if not (folder / "java.competence").exists():  # it reports an error, and still ends with status 0
        raise SystemExit("The original MACE wrote no result.")
    header("This checkout", "The original MACE in Java", "Times as fast")
    for name, usage in ours.items():
        row(name, theirs, f"{theirs.seconds / usage.seconds:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=int, nargs="?", default=1_000_000)
    parser.add_argument("--no-compare", dest="compare", action="store_false", help="leave out the release")
    parser.add_argument("--peers", action="store_true", help="also install and time krippendorff and crowd-kit")
    parser.add_argument("--mace-jar", type=Path, help="also time the original MACE, from github.com/dirkhovy/MACE")
    options = parser.parse_args()
    size, programs = options.labels, peers.versions(options.compare)
    with TemporaryDirectory() as name:
        folder = Path(name)
        labels, mace = write_labels(folder / "labels.csv", size), ("--only", "mace")
        header(f"{size:,} labels", peers.CHECKOUT.name, peers.RELEASE, "Ratio of times")
        ours = {
            title: time_command(title, programs, "analyze", *arguments)
            for title, arguments in (
                ("`analyze --only mace`", (labels, *mace)),
                ("`analyze --only mace`, with 10 guessers", (write_labels(folder / "guessers.csv", size, 10), *mace)),
            )
        }
        time_command("`analyze --json`", programs, "analyze", labels, "--json")
        tenth = write_labels(folder / "tenth.csv", size // 10)
        time_command(f"`analyze --json`, {size // 10:,} labels", programs, "analyze", tenth, "--json")
        time_command("`rank`, which the release lacks", programs[:1], "rank", write_votes(folder / "votes.csv", size))
        if options.peers:
            time_libraries(labels, size)
        if options.mace_jar:
            time_java(options.mace_jar, folder, size, ours)
        else:
            print("\nThe original MACE was not timed: it is in no package registry that we know of. Give --mace-jar.")


if __name__ == "__main__":
    main()
