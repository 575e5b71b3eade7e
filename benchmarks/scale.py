"""How the time and memory of `logitlab grade` grow from 300 notebooks to 3,000."""

import tempfile

from .classes import fresh_course, grade, grades, simulated, write_zip

ASSIGNMENT = "ps5_fit"


def main() -> None:
    print("| Notebooks | Time | Against 300 | Peak memory, all processes |\n|---|---|---|---|")
    times = []
    with tempfile.TemporaryDirectory() as parent:
        for students in (300, 3000):
            root, memory = fresh_course(parent), [0]
            write_zip(root, ASSIGNMENT, simulated(root, ASSIGNMENT, students))
            times.append(grade(root, ASSIGNMENT, memory))
            assert (
                sum(bool(r["auto_points"]) for r in grades(root, ASSIGNMENT).values()) == students
            )
            ratio, peak = times[-1] / times[0], max(memory) / 1e9
            print(f"| {students} | {times[-1]:.1f} s | {ratio:.1f}× | {peak:.2f} GB |", flush=True)


if __name__ == "__main__":
    main()
