"""Writes nbgrader's grades.csv so that any name stays one cell of text in a spreadsheet."""

import csv
import io
from pathlib import Path

from nbgrader.api import Assignment, Gradebook, MissingEntry, Student
from nbgrader.plugins import ExportPlugin

COLUMNS = (
    "assignment duedate timestamp student_id last_name first_name email"
    " raw_score late_submission_penalty score max_score"
).split()


class SpreadsheetExport(ExportPlugin):
    """Has the rows and columns of nbgrader's own CsvExportPlugin, which quotes nothing."""

    def export(self, gradebook: Gradebook) -> None:
        table = io.StringIO()
        writer = csv.writer(table, lineterminator="\n")
        writer.writerow(COLUMNS)
        for assignment in gradebook.assignments:
            for student in sorted(gradebook.students, key=lambda student: student.id):
                writer.writerow(map(inert, row(gradebook, assignment, student)))
        text = table.getvalue()
        new = Path(self.to + ".new")
        # Without the byte order mark, Excel reads anything but ASCII in a local code page.
        new.write_text(text, encoding="ascii" if text.isascii() else "utf-8-sig")
        new.replace(self.to)


def row(gradebook: Gradebook, assignment: Assignment, student: Student) -> list[object]:
    try:
        submission = gradebook.find_submission(assignment.name, student.id)
        timestamp, score, penalty = submission.timestamp, submission.score, submission.late_submission_penalty
    except MissingEntry:
        timestamp, score, penalty = None, 0.0, 0.0
    who = [student.id, student.last_name, student.first_name, student.email]
    scores = [score, penalty, max(0.0, score - penalty), assignment.max_score]
    return [assignment.name, assignment.duedate, timestamp, *who, *scores]


def inert(value: object) -> object:
    """Keeps a spreadsheet from taking text for a formula."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value
    return value
