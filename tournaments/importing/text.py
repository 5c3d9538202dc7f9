"""Turns bytes into text, and tells when a name came out garbled."""

import codecs
import re

import chardet
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.exceptions import Refused
from tournaments.importing.exceptions import UnreadableFile

# What Excel saves in Norway on Windows, Macintosh and MS-DOS. A longer list makes worse guesses.
_CODE_PAGES = ("cp1252", "mac-roman", "cp850")
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *_CODE_PAGES)
# Python has these among its codecs, but no file is saved in them.
_NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7"}

_LETTER = r"[^\W\d_]"
_SYMBOL = "[¡-©¬®-³¶¸¹¼-¿×÷ƒˆˇ˘-˝†‡‰‹›⁄€™∂-≥─-■◊\uf8ff]"
_GARBLED = re.compile(
    rf"[\ufffd\x80-\x9f]|{_LETTER}{_SYMBOL}|{_SYMBOL}{_LETTER}"
    # Punctuation and hard spaces may stand around a word, but not inside it.
    rf"|{_LETTER}[«»“”„‚‘…•][a-zæøå]|(?<!\S)(?:»|[A-Z]\xa0)[a-z]"
    # Letters that a Macintosh's å, é and ü, or UTF-8, turn into when read as Windows-1252.
    r"|[A-Za-z][ŒŽŸ](?![A-ZÆØÅ])|Ã[^\x00-\x7f]"
)
_NORWEGIAN_LETTER = re.compile(r"[æøå]|\b[ÆØÅ]|[A-Z][ÆØÅ](?![a-z])")


def decode(data: bytes, encoding: str = "") -> tuple[str, bool]:
    """The text, and whether its encoding is a guess that the text gives reason to doubt."""
    if encoding:
        return _decode_as(data, encoding), False
    # MS-DOS ends a file with Ctrl-Z.
    data = data.removesuffix(b"\x1a")
    # In capitals, a title such as “BM 2026” is the signature of a picture.
    guess = chardet.detect(
        data[:3].lower() + data[3:],
        include_encodings=_ENCODINGS,
        max_bytes=limits.ENTRY_LIST_BYTES,
        compat_names=False,
    )["encoding"]
    if guess is None:
        raise UnreadableFile
    try:
        text = data.decode(guess)
    except UnicodeError:
        raise UnreadableFile from None
    # A wrong code page can turn æ, ø and å into other letters, as in “Hîkon”, with no symbol.
    suspect = guess in _CODE_PAGES and not _NORWEGIAN_LETTER.search(text)
    return text, suspect and (guess != "cp1252" or is_garbled(text))


def is_garbled(text: str) -> bool:
    """Whether the text has what a wrong encoding leaves in a word. Emoji are not among that."""
    return bool(_GARBLED.search(text))


def _decode_as(data: bytes, encoding: str) -> str:
    params = {"encoding": encoding[:40]}
    try:
        if codecs.lookup(encoding).name in _NOT_FOR_FILES:
            raise LookupError
        text = data.decode(encoding)
        # Almost any bytes pass as UTF-16 and the other way round, but lose lines or gain zeros.
        if "\0" not in text.rstrip("\0") and (b"\n" not in data or "\n" in text):
            return text
    except UnicodeError:
        pass
    except (LookupError, ValueError):
        message = _("The encoding “%(encoding)s” is unknown. Try utf-8 or windows-1252.")
        raise Refused(message % params, attr="encoding") from None
    message = _("The file cannot be read as %(encoding)s. Choose another encoding.")
    raise Refused(message % params, attr="encoding")
