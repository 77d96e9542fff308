"""The smallest .xlsx file that a spreadsheet opens."""

import zipfile


def cell(place, value):
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


def write_workbook(path, columns, sheets):
    with zipfile.ZipFile(path, "w") as book:
        listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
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
            book.writestr(f"xl/worksheets/{name}.xml", f"<worksheet><sheetData>{data}</sheetData></worksheet>")
