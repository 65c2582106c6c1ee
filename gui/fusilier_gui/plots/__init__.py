"""pyqtgraph plots of the charts that games declare."""
