"""The words that number the tables, figures and equations of a document."""

PHRASES = {
    "caption_table": ("Table", "表"),
    "caption_figure": ("Figure", "图"),
    "caption_equation": ("Equation", "公式"),
    "caption_continued": ("Table {number} (continued)", "续表 {number}"),
    "lead_in": ("{label}:", "{label}："),
    "between_sentences": (" ", ""),
}
