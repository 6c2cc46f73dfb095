"""PDFs for a print shop: a face a page, in RGB or as PDF/X-1a."""
