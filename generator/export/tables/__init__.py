"""Virtual tables: Tabletop Simulator, VirtualTabletop.io and Screentop.gg."""
