"""Reading the files of a study: outputs, human judgments, outside scores and glossaries."""
