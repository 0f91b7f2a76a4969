function twine:stage/read
function twine:diviner/line {whose:"personal",label:"Personal"}
function twine:diviner/line {whose:"effective",label:"Effective"}
