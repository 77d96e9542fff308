"""The smallest .xlsx file that a spreadsheet opens."""

import zipfile


def cell(place, value):
    if value is None:
        return ""
    if isinstance(value, str) and value.startswith("#") and value.endswith("!"):
        return f'<c r="{place}" t="e"><v>{value}</v></c>'
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


def write_workbook(path, columns, sheets, merged=(), hidden=()):
    with zipfile.ZipFile(path, "w") as book:
        states = dict.fromkeys(sheets, "visible") | dict.fromkeys(hidden, "hidden")
        listed = "".join(f'<sheet name="{name}" state="{state}" r:id="{name}"/>' for name, state in states.items())
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="r"><sheets>{listed}</sheets></workbook>')
        schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        link = '<Relationship Id="{0}" Type="{1}/{2}" Target="{3}"/>'.format
        links = "".join(link(name, schema, "worksheet", f"worksheets/{name}.xml") for name in sheets)
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        main = link("main", schema, "officeDocument", "xl/workbook.xml")
        book.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
        for name, rows in sheets.items():
            data = "".join(
                f'<row r="{at}">{"".join(map(cell, [f"{each}{at}" for each in columns], row))}</row>'
                for at, row in enumerate(rows, 1)
            )
            merges = "".join(f'<mergeCell ref="{span}"/>' for span in merged)
            sheet = f"<worksheet><sheetData>{data}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"
            book.writestr(f"xl/worksheets/{name}.xml", sheet)
