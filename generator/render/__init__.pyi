# All that other packages may use of the renderer. `__init__.py` imports each name on first use.

from .faces import DrawFace as DrawFace, Face as Face, FaceRequest as FaceRequest
from .face_problems import (
    FaceError as FaceError,
    FaceProblem as FaceProblem,
    MissingGlyph as MissingGlyph,
)
from .finished.faces import find_drawing as find_drawing
from .finished.fit import fit_picture as fit_picture
from .graphics.colours import (
    DARK_INK as DARK_INK,
    WHITE as WHITE,
    is_colour as is_colour,
    parse_colour as parse_colour,
)
from .graphics.cut_shape import (
    Loop as Loop,
    Net as Net,
    Trim as Trim,
    hexagon as hexagon,
    path_of as path_of,
    triangle as triangle,
)
from .graphics.geometry import (
    Box as Box,
    Matrix as Matrix,
    fit as fit,
    parse_transform as parse_transform,
    shift as shift,
    turn as turn,
)
from .graphics.masks import cut_mask as cut_mask
from .graphics.paths import Point as Point, Polyline as Polyline
from .icons import game_icons as game_icons
from .icons.game_icons import authors_by_name as authors_by_name, icon_credit as icon_credit
from .icons.lookup import IconLink as IconLink, Icons as Icons
from .measuring import (
    OBJECT_MARK as OBJECT_MARK,
    DraftTemplate as DraftTemplate,
    MeasuredFace as MeasuredFace,
    MeasuredObject as MeasuredObject,
)
from .pdf.pages import FacePages as FacePages, Forms as Forms
from .pdf.prose_embedding import ProseEmbedder as ProseEmbedder
from .pdf.rasterise import drawn_area as drawn_area, of_area as of_area, open_pdf as open_pdf
from .pipeline import FacePipeline as FacePipeline
from .preflight.rim import LEAST_BLEED as LEAST_BLEED
from .prepare.elements.text_output import KEEP_SPACES as KEEP_SPACES
from .renderer import PRINT_DPI as PRINT_DPI, FaceRenderer as FaceRenderer
from .svg.document import SVG as SVG, XLINK_HREF as XLINK_HREF, Element as Element
from .svg.outline.reading import read_outline as read_outline
from .template.context import (
    GameContext as GameContext,
    TemplateFields as TemplateFields,
    measures_of as measures_of,
)
from .template.languages import templates_for as templates_for
from .template.sandbox.instrumentation import BUNDLED as BUNDLED
from .template.rich_text.parser import (
    Typed as Typed,
    parse_braces as parse_braces,
    unclosed_bold as unclosed_bold,
)
from .template.rich_text.spans import (
    DISC as DISC,
    RichSpan as RichSpan,
    as_svg as as_svg,
    literal as literal,
    plain as plain,
    text_of as text_of,
)
from .text.lines.bidi import is_mostly_rtl as is_mostly_rtl, reads_rtl as reads_rtl
from .text.typefaces.emoji import EMOJI as EMOJI, swatch_of as swatch_of
from .text.typefaces.fonts import (
    TEXT_FAMILY as TEXT_FAMILY,
    TITLE_FAMILY as TITLE_FAMILY,
    Font as Font,
    FontBook as FontBook,
)
from .text.typefaces.glyphs import (
    GlyphRun as GlyphRun,
    ShapedText as ShapedText,
    shape as shape,
)
from .text.outlines import outline_of as outline_of
from .text.prose import (
    ProseLook as ProseLook,
    ProseSpan as ProseSpan,
    Prose as Prose,
    ProseLine as ProseLine,
    Typesetter as Typesetter,
)
from .text.text_style import (
    ICON_DROP as ICON_DROP,
    ICON_SIZE as ICON_SIZE,
    ICON_WIDTH as ICON_WIDTH,
    icon_width as icon_width,
)
