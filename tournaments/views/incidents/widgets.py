from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.safestring import SafeString, mark_safe


class LongSelect(forms.Select):
    """Django's own renders two templates for each option, which is slow for thousands."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        choices: Any = self.choices
        chosen = self.format_value(value) or [""]
        options = "".join(
            f'<option value="{escape(key)}"{" selected" * (key in chosen)}>{escape(label)}</option>'
            for key, label in choices
        )
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return mark_safe(f'<select name="{escape(name)}"{attributes}>{options}</select>')
