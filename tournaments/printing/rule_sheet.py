"""The rules on one page."""

from django.utils.translation import gettext as _

from scoring.rules import Rules
from tournaments.printing.builder import DocumentBuilder, with_builder
from tournaments.printing.document import Document, Page


@with_builder
def rule_sheet(builder: DocumentBuilder, rules: Rules) -> Document:
    return builder.document(_("Rule sheet"), "rules", [Page(builder.render("rules", rules=rules))])
