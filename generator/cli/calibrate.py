"""cardmill calibrate"""

from generator.cli import options
from generator.cli.terminal import say


def calibrate(
    out: options.Out = options.OUTPUT,
    paper: options.Paper = "a4",
    flip: options.Flip = "long",
    back_offset: options.BackOffset = "0,0",
) -> None:
    """Write a two-sided sheet that tests your printer."""
    from generator.loading.files import shown
    from generator.press.calibration import write_calibration
    from generator.press.options import PrintOptions
    from generator.press.output import Output

    checked = PrintOptions.checked(paper=paper, flip=flip, back_offset=back_offset)
    path = out / "calibration.pdf"
    with Output(out) as output:
        write_calibration(output.draft(path), checked)
    say(f"{shown(path)}: print it two-sided at actual size, and follow its three steps.")
