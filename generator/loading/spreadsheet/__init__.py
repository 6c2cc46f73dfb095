"""Card lists in CSV and XLSX, to nodes."""
